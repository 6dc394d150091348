import { useState } from 'react';
import { useMessages } from '@/components/locale';
import { Button } from '@/components/ui/button';
import type { ChosenType } from '@/lib/core/data/table';
import { attachmentMessages } from '@/lib/core/i18n/messages/attachments';
import { commonMessages } from '@/lib/core/i18n/messages/common';
import type { Correction } from '@/lib/core/protocol/corrections';
import type { SheetLayout, TablePreview } from '@/lib/core/protocol/file-preview';

const MAX_TYPED_ROWS = 20_000;
const LINES = /^\s*(\d+(\s*[-–~]\s*\d+)?([\s,，、]+|$))*$/;

interface CorrectionFormProps {
  table: TablePreview;
  layout: SheetLayout;
  /** What has been corrected before. */
  start?: Correction;
  isSent: boolean;
  /** With nothing, the table is read as it first was. */
  onApply(correction?: Correction): void;
  onCancel(): void;
}

/** "12, 40-45" as its rows. Undefined if it is anything else, or too many. */
function readLines(text: string): number[] | undefined {
  const ranges = [...text.matchAll(/(\d+)(?:\s*[-–~]\s*(\d+))?/g)].map(([, from, to = from]) => ({
    from: Number(from),
    length: Number(to) - Number(from) + 1,
  }));
  const isSound =
    LINES.test(text) &&
    ranges.every(({ length }) => length > 0) &&
    ranges.reduce((sum, { length }) => sum + length, 0) <= MAX_TYPED_ROWS;
  return isSound
    ? ranges.flatMap(({ from, length }) => Array.from({ length }, (_, at) => from + at))
    : undefined;
}

export function CorrectionForm({
  table,
  layout,
  start,
  isSent,
  onApply,
  onCancel,
}: CorrectionFormProps) {
  const t = useMessages(attachmentMessages);
  const { cancel } = useMessages(commonMessages);
  const [correction, setCorrection] = useState(start ?? {});
  const [typed, setTyped] = useState('');
  const { header = layout.header, keep = [], drop = [], types = {} } = correction;
  const others = readLines(typed);
  const change = (more: Correction) => setCorrection({ ...correction, ...more });
  function count(line: number, isKept: boolean) {
    const listed = (lines: number[], has: boolean) => [
      ...lines.filter((one) => one !== line),
      ...(has ? [line] : []),
    ];
    change({ keep: listed(keep, isKept), drop: listed(drop, !isKept) });
  }
  function choose(place: number, type: ChosenType | '') {
    const { [place]: _, ...rest } = types;
    change({ types: type ? { ...rest, [place]: type } : rest });
  }

  return (
    <fieldset
      aria-label={t.correct}
      className="grid min-w-0 grid-cols-1 gap-4 rounded-xl border bg-sunken/60 p-3"
    >
      <label className="grid grid-cols-1 gap-1 font-medium">
        {t.headerRow}
        <select
          value={header}
          onChange={({ target }) => change({ header: Number(target.value) })}
          className="input h-9 font-normal"
        >
          <option value={0}>{t.noHeader}</option>
          {layout.rows.slice(0, 40).map(({ line, text }) => (
            <option key={line} value={line}>{`${t.line(line)} · ${text}`}</option>
          ))}
        </select>
      </label>
      <div className="grid grid-cols-1 gap-1">
        <p className="font-medium">{t.whichRows}</p>
        <div className="max-h-64 divide-y overflow-y-auto rounded-lg border bg-surface">
          {layout.rows.map(({ line, text, isKept }) => (
            <label
              key={line}
              className="flex min-h-9 items-center gap-2.5 px-2.5 pointer-coarse:min-h-11 hover:bg-sunken"
            >
              <input
                type="checkbox"
                aria-label={t.counts(line)}
                className="size-4 shrink-0"
                disabled={line === header}
                checked={
                  line !== header &&
                  !drop.includes(line) &&
                  (keep.includes(line) || (line > header && (isKept || line === layout.header)))
                }
                onChange={({ target }) => count(line, target.checked)}
              />
              <span className="min-w-6 text-right text-muted tabular-nums">{line}</span>
              <span className="flex-1 truncate">{text}</span>
              {line === header && <span className="text-accent text-xs">{t.header}</span>}
            </label>
          ))}
        </div>
      </div>
      <label className="grid grid-cols-1 gap-1 font-medium">
        {t.otherRows}
        <input
          value={typed}
          placeholder={t.otherRowsHint}
          aria-invalid={!others}
          onChange={({ target }) => setTyped(target.value)}
          className="input h-9 font-normal"
        />
      </label>
      <div className="grid grid-cols-1 gap-1">
        <p className="font-medium">{t.columnTypes}</p>
        <div className="grid grid-cols-2 gap-2 sm:grid-cols-4">
          {layout.places.map((place, at) => (
            <label key={place} className="grid grid-cols-1 gap-0.5">
              <span className="truncate text-muted text-xs">{table.columns[at]?.name}</span>
              <select
                value={types[place] ?? ''}
                onChange={({ target }) => choose(place, target.value as ChosenType)}
                className="input h-9"
              >
                {Object.entries(t.chosenTypes).map(([type, name]) => (
                  <option key={type} value={type}>
                    {name}
                  </option>
                ))}
              </select>
            </label>
          ))}
        </div>
      </div>
      <div className="flex flex-wrap items-center justify-end gap-2">
        {isSent && <p className="min-w-48 flex-1 text-muted text-xs">{t.sentHint}</p>}
        {start && (
          <Button variant="ghost" onClick={() => onApply()}>
            {t.undoCorrections}
          </Button>
        )}
        <Button onClick={onCancel}>{cancel}</Button>
        <Button
          variant="primary"
          disabled={!others}
          onClick={() =>
            onApply({ ...correction, drop: [...new Set([...drop, ...(others ?? [])])] })
          }
        >
          {isSent ? t.applyToNext : t.apply}
        </Button>
      </div>
    </fieldset>
  );
}
