/** A browser copies these as they are laid out: one symbol, or one cell, to a line. */
const LAID_OUT = '[data-tex], [data-long], .data-table';

/** Copies a selection's formulas as TeX, its tables as rows, and its figures without their marks. */
export function copySelection(event: ClipboardEvent) {
  const selection = getSelection();
  if (!selection || selection.isCollapsed) return;
  const range = selection.getRangeAt(0);
  const copy = document.createElement('div');
  copy.append(range.cloneContents());
  // Rows are still rows only inside their table.
  for (let node: Node | null = range.commonAncestorContainer; node; node = node.parentNode) {
    if (!(node instanceof Element) || !node.closest(LAID_OUT)) continue;
    const wrapper = node.cloneNode() as Element;
    wrapper.append(...copy.childNodes);
    copy.append(wrapper);
  }
  if (!copy.querySelector(`${LAID_OUT}, [data-figure]`)) return;

  for (const figure of copy.querySelectorAll('[data-figure]'))
    figure.replaceWith(...figure.childNodes);
  for (const line of copy.querySelectorAll('[data-figure-count]')) line.remove();

  for (const formula of copy.querySelectorAll<HTMLElement>('[data-tex]')) {
    formula.textContent = formula.dataset.tex ?? '';
  }
  for (const extra of copy.querySelectorAll('.markdown-code-header, svg')) extra.remove();
  for (const element of copy.querySelectorAll('*')) {
    element.classList.remove('data-table', 'message', 'thread', 'markdown-math', 'truncate');
    for (const name of ['data-long', 'data-finished', 'style']) element.removeAttribute(name);
  }
  // Only what is laid out has `innerText`.
  copy.style.cssText = 'position: fixed; left: 100vw';
  document.body.append(copy);
  // biome-ignore lint/performance/useDomNodeTextContent: only it has the tabs and line breaks.
  event.clipboardData?.setData('text/plain', copy.innerText.trim());
  event.clipboardData?.setData('text/html', copy.innerHTML);
  copy.remove();
  event.preventDefault();
}
