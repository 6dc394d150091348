import temml from 'temml';
import './math.css';
import { isBoundedTex } from './is-bounded-tex';

/** Fills `element` with MathML. Leaves it alone, and returns false, if `tex` can't be drawn. */
export function renderMath(tex: string, element: HTMLElement, display: boolean): boolean {
  if (!isBoundedTex(tex)) return false;
  const drawn = document.createElement('span');
  try {
    temml.render(tex, drawn, { displayMode: display, throwOnError: true, maxSize: [20, 200] });
  } catch {
    return false;
  }
  element.replaceChildren(...drawn.childNodes);
  return true;
}
