import { cloneElement, isValidElement, type ReactNode } from 'react';
import type { MarkFigures } from '@/components/markdown/reply-scope';
import { type CheckedFigure, checkWords, GAP } from '@/lib/core/figures/check-text';
import type { Source } from '@/lib/core/figures/sources';

export const figureAt = new WeakMap<Element, CheckedFigure>();

/** Emphasis is read through, and so is code that is only a number. Links and formulas are not. */
function childrenOf(node: ReactNode): ReactNode {
  if (!isValidElement<{ children?: ReactNode }>(node)) return undefined;
  const { type, props } = node;
  const isNumber = type === 'code' && /^[\p{Sc}\d,.%-]+$/u.test(String(props.children));
  return isNumber || type === 'strong' || type === 'em' ? props.children : undefined;
}

function wordsOf(node: ReactNode): string {
  if (typeof node === 'string') return node;
  if (Array.isArray(node)) return node.map(wordsOf).join('');
  const children = childrenOf(node);
  return children === undefined ? GAP : wordsOf(children);
}

export function figureMarker(sources: Source[], missingLabel: string): MarkFigures {
  const draw = (figure: CheckedFigure, text: string) => (
    // biome-ignore lint/a11y/useSemanticElements: a button's text can't be selected with its sentence.
    <span
      key={figure.start}
      ref={(element) => void (element && figureAt.set(element, figure))}
      role="button"
      tabIndex={0}
      aria-haspopup="dialog"
      aria-description={figure.found ? undefined : missingLabel}
      data-figure={figure.found ? 'found' : 'missing'}
    >
      {text}
    </span>
  );

  return (nodes, cell) => {
    const words = wordsOf(nodes);
    const figures = checkWords(words, sources, cell);
    let at = 0;

    function mark(node: ReactNode): ReactNode {
      if (Array.isArray(node)) return node.map(mark);
      if (typeof node !== 'string') {
        const children = childrenOf(node);
        if (children !== undefined && isValidElement(node))
          return cloneElement(node, undefined, mark(children));
        at += GAP.length;
        return node;
      }
      const end = at + node.length;
      const pieces: ReactNode[] = [];
      // Emphasis may part a figure from its currency or unit. The piece with its digits is marked.
      const digitsAt = ({ start, text }: CheckedFigure) => start + text.search(/\p{Nd}/u);
      for (const figure of figures.filter((one) => digitsAt(one) >= at && digitsAt(one) < end)) {
        const [from, to] = [Math.max(figure.start, at), Math.min(figure.end, end)];
        pieces.push(words.slice(at, from), draw(figure, words.slice(from, to)));
        at = to;
      }
      pieces.push(words.slice(at, end));
      at = end;
      return pieces;
    }
    return figures.length > 0 ? mark(nodes) : nodes;
  };
}
