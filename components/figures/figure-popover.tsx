import { ArrowUpRight, ScanSearch } from 'lucide-react';
import { type RefObject, useEffect, useLayoutEffect, useRef, useState } from 'react';
import { createPortal } from 'react-dom';
import { useMessages } from '@/components/locale';
import { Button } from '@/components/ui/button';
import { reveal } from '@/lib/client/conversations/history/reveal';
import type { CheckedFigure } from '@/lib/core/figures/check-text';
import { findNearest } from '@/lib/core/figures/find-figure';
import type { Source } from '@/lib/core/figures/sources';
import { figureMessages } from '@/lib/core/i18n/messages/figures';
import { figureAt } from './mark-figures';
import { ValueSource } from './value-source';

/** Long enough for the pointer to cross from a figure to its box. */
const LINGER_MS = 250;
const MARGIN = 8;

interface FigurePopoverProps {
  answer: RefObject<HTMLElement | null>;
  sources: Source[];
  onCheck?(figures: CheckedFigure[]): void;
}

/** One box for all of an answer's figures, beside the one that is hovered, tapped or focused. */
export function FigurePopover({ answer, sources, onCheck }: FigurePopoverProps) {
  const t = useMessages(figureMessages);
  const box = useRef<HTMLDivElement>(null);
  const [anchor, setAnchor] = usePointedFigure(answer, box);
  usePlacement(anchor, box);
  const figure = anchor && figureAt.get(anchor);
  if (!figure) return null;

  const { found } = figure;
  const shown = found ?? findNearest(figure, sources);
  const isOwn = found && !found.source.call && !found.source.held;
  const title = found ? (isOwn ? t.isOwn : t.isFound) : t.isMissing;
  const closing = (action: () => void) => () => {
    setAnchor(undefined);
    action();
  };
  function open() {
    if (!shown) return;
    const { table = -1, row, name: column } = shown.given;
    const number = shown.source.held?.tables[table];
    reveal(shown.source, number ? { table: `t${number}`, row, column } : undefined);
  }

  return createPortal(
    <div ref={box} role="dialog" aria-label={title} className="figure-source">
      <p className={`font-medium text-xs ${found ? 'text-muted' : 'text-warn'}`}>{title}</p>
      {!found && <p className="text-soft text-xs leading-5">{shown ? t.nearest : t.missingHint}</p>}
      {shown && <ValueSource {...shown} />}
      <div className="flex flex-wrap gap-2 empty:hidden">
        {shown && (
          <Button onClick={closing(open)}>
            <ArrowUpRight />
            {t.open}
          </Button>
        )}
        {!found && onCheck && (
          <Button onClick={closing(() => onCheck([figure]))}>
            <ScanSearch />
            {t.check}
          </Button>
        )}
      </div>
    </div>,
    document.body,
  );
}

type ElementRef = RefObject<HTMLElement | null>;

function usePointedFigure(answer: ElementRef, box: ElementRef) {
  const [anchor, setAnchor] = useState<HTMLElement>();
  useEffect(() => {
    let leaving: ReturnType<typeof setTimeout> | undefined;
    let last: HTMLElement | undefined;
    const figureOf = ({ target }: Event) =>
      (answer.current?.contains(target as Node) &&
        (target as Element).closest<HTMLElement>('[data-figure]')) ||
      undefined;
    const isInBox = ({ target }: Event) => box.current?.contains(target as Node);

    function point(event: Event) {
      const figure = figureOf(event);
      clearTimeout(leaving);
      if (isInBox(event)) return;
      last = figure ?? last;
      if (figure || event.type !== 'pointerover') setAnchor(figure);
      else if (document.activeElement !== last && box.current)
        leaving = setTimeout(() => setAnchor(undefined), LINGER_MS);
    }
    function onKey(event: KeyboardEvent) {
      const buttons = [...(box.current?.querySelectorAll('button') ?? [])];
      const leaves = event.target === (event.shiftKey ? buttons[0] : buttons.at(-1));
      if (event.key === 'Escape' || (event.key === 'Tab' && leaves)) {
        if (isInBox(event)) last?.focus();
        if (event.key === 'Escape') setAnchor(undefined);
      } else if (figureOf(event) && /^(Enter| )$/.test(event.key)) {
        event.preventDefault();
        setAnchor(figureOf(event));
        buttons[0]?.focus();
      }
    }

    const listening = new AbortController();
    const { signal } = listening;
    for (const type of ['pointerover', 'focusin', 'click'])
      document.addEventListener(type, point, { signal });
    document.addEventListener('keydown', onKey, { signal });
    return () => listening.abort();
  }, [answer, box]);
  return [anchor, setAnchor] as const;
}

/** Under the figure, or over it if there is no room. It follows when the thread scrolls. */
function usePlacement(anchor: HTMLElement | undefined, box: ElementRef) {
  useLayoutEffect(() => {
    const element = box.current;
    if (!anchor || !element) return;
    function place() {
      if (!anchor || !element) return;
      const { left, top, bottom } = anchor.getBoundingClientRect();
      const { offsetWidth: width, offsetHeight: height } = element;
      const fitsBelow = bottom + height + 2 * MARGIN < innerHeight || top < height + MARGIN;
      element.style.top = `${fitsBelow ? bottom + 4 : top - height - 4}px`;
      element.style.left = `${Math.max(MARGIN, Math.min(left - 12, innerWidth - width - MARGIN))}px`;
    }
    place();
    addEventListener('scroll', place, true);
    return () => removeEventListener('scroll', place, true);
  }, [anchor, box]);
}
