import { CircleHelp, ScanSearch, SearchCheck } from 'lucide-react';
import {
  type RefObject,
  startTransition,
  use,
  useEffect,
  useLayoutEffect,
  useMemo,
  useState,
} from 'react';
import { useMessages } from '@/components/locale';
import { AskContext, type MarkFigures } from '@/components/markdown/reply-scope';
import { saidUpTo } from '@/lib/client/conversations/history/reveal';
import type { LiveReply } from '@/lib/client/reply/live-reply';
import type { CheckedFigure } from '@/lib/core/figures/check-text';
import { sourcesOf } from '@/lib/core/figures/sources';
import { figureMessages } from '@/lib/core/i18n/messages/figures';
import type { Reply } from '@/lib/core/reply/reply';
import { FigurePopover } from './figure-popover';
import { figureAt, figureMarker } from './mark-figures';

const MOST_ASKED = 20;

export interface CheckedFiguresProps {
  live: LiveReply;
  reply: Reply;
  answer: RefObject<HTMLElement | null>;
  /** What the answer is drawn with now. */
  mark?: MarkFigures;
  onMark(mark?: { with: MarkFigures }): void;
}

/** Has a finished answer's figures marked, and counts them in a line under it. */
export default function CheckedFigures({ live, reply, answer, mark, onMark }: CheckedFiguresProps) {
  const t = useMessages(figureMessages);
  const ask = use(AskContext);
  // biome-ignore lint/correctness/useExhaustiveDependencies: `live` is read when its parts change.
  const sources = useMemo(
    () => sourcesOf(saidUpTo(live.record.conversationId, live.id)),
    [live, reply.parts],
  );
  // In a transition, so that hundreds of figures are drawn between frames.
  useEffect(
    () => startTransition(() => onMark({ with: figureMarker(sources, t.isMissing) })),
    [sources, t, onMark],
  );
  useEffect(() => () => onMark(), [onMark]);

  const [figures, setFigures] = useState<CheckedFigure[]>([]);
  useLayoutEffect(() => {
    const marked = mark ? (answer.current?.querySelectorAll('[data-figure]') ?? []) : [];
    setFigures([...marked].flatMap((element) => figureAt.get(element) ?? []));
  }, [mark, answer]);
  if (figures.length === 0) return null;

  const missing = figures.filter(({ found }) => !found);
  const check =
    ask &&
    ((asked: CheckedFigure[]) =>
      ask(t.checkPrompt([...new Set(asked.map(({ text }) => text))].slice(0, MOST_ASKED))));
  return (
    <>
      <p
        data-figure-count
        className="mt-3 flex flex-wrap items-center gap-x-3 text-muted text-xs leading-6 [&_svg]:size-3.5"
      >
        <span className="flex items-center gap-1.5">
          <SearchCheck />
          {t.found(figures.length - missing.length)}
        </span>
        {missing.length > 0 && (
          <span className="flex items-center gap-1.5 font-medium text-warn">
            <CircleHelp />
            {t.missing(missing.length)}
          </span>
        )}
        {missing.length > 0 && check && (
          <button
            type="button"
            className="flex items-center gap-1.5 rounded-md font-medium text-accent pointer-coarse:min-h-11 hover:underline print:hidden"
            onClick={() => check(missing)}
          >
            <ScanSearch />
            {t.check}
          </button>
        )}
      </p>
      <FigurePopover answer={answer} sources={sources} onCheck={check} />
    </>
  );
}
