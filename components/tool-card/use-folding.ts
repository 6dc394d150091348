import { type SyntheticEvent, useMemo, useState } from 'react';
import { toolViews } from '@/components/tool-views/registry';
import { splitImages } from '@/lib/core/protocol/result-images';
import type { CallPart } from '@/lib/core/reply/reply';
import { isInDoubt } from '@/lib/core/reply/reply';
import { countRows } from '@/lib/core/reply/shown-result';

/** What came after a call in its reply. */
export interface Sequel {
  /** The model has written text since. */
  answered?: boolean;
  /** The model made another call once it had this one's result. */
  wentOn?: boolean;
  /** One of those calls succeeded. */
  recovered?: boolean;
  /** The turn is over. */
  ended?: boolean;
}

/** Whether a card is part of the answer, and not only a step towards it. */
function isAnswer(call: CallPart, { wentOn, recovered }: Sequel): boolean {
  if (isInDoubt(call) || (call.state === 'done' && call.batch?.id)) return true;
  if (call.state === 'failed') return !recovered;
  if (call.state === 'denied' || call.state === 'stopped') return !wentOn;
  if (call.state !== 'done') return true;
  const view = toolViews.get(call.name);
  if (view?.role) return view.role === 'answer';
  if (splitImages(call.output).images.length > 0) return true;
  const wasApproved = call.times.asked !== undefined;
  return !wentOn && (wasApproved || view?.Result !== undefined || countRows(call) !== undefined);
}

/** A step folds once the answer has begun, unless the reader has chosen, or has touched it. */
export function useFolding(call: CallPart, { answered, wentOn, recovered, ended }: Sequel) {
  const folds = useMemo(
    () => answered === true && !isAnswer(call, { wentOn, recovered }),
    [call, answered, wentOn, recovered],
  );
  const [chosen, setChosen] = useState<boolean>();
  const open = chosen ?? !folds;
  const [wasOpen, setWasOpen] = useState(open);
  if (open && !wasOpen) setWasOpen(true);

  const [showsMethod, setShowsMethod] = useState(false);
  // What a person approved stays in front of its outcome.
  const leads = Boolean(ended) && !folds && call.state === 'done' && call.times.asked === undefined;

  function keepOpen({ target }: SyntheticEvent) {
    if (open) setChosen(true);
    if (!ended && (target as Element).closest('.card-arguments')) setShowsMethod(true);
  }
  const details = {
    open,
    onToggle({ target, currentTarget }: SyntheticEvent<HTMLDetailsElement>) {
      if (target === currentTarget && currentTarget.open !== open) setChosen(currentTarget.open);
    },
    onPointerDown: keepOpen,
    onFocus: keepOpen,
    onWheel: keepOpen,
  };
  return { open, wasOpen, details, leads, showsMethod, setShowsMethod };
}
