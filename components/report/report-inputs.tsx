import { ChevronLeft, ChevronRight, FileUp, LoaderCircle } from 'lucide-react';
import { useState } from 'react';
import { useMessages } from '@/components/locale';
import { IconButton } from '@/components/ui/button';
import { useDeployment } from '@/components/use-chat';
import { checkFile } from '@/lib/client/attachments/check-file';
import { toPart } from '@/lib/client/attachments/draft-files';
import { uploadFile } from '@/lib/client/attachments/post-file';
import type { Edition } from '@/lib/client/report/stored-report';
import { keepFiles } from '@/lib/client/storage/files';
import { fileKey, questionFiles } from '@/lib/client/storage/records';
import { reportMessages } from '@/lib/core/i18n/messages/report';
import type { AttachedFile } from '@/lib/core/protocol/stored-records';
import { dayFor, defaultValues, readValue, toDay } from '@/lib/core/report/inputs';
import type { Report, Values } from '@/lib/core/report/report';

/** The values for the next run: today's defaults and the last files, with what the person has changed. */
export function useInputs(report: Report, edition: Edition) {
  const [typed, setTyped] = useState<Values>({});
  const [periods, setPeriods] = useState(0);
  const [added, setAdded] = useState<AttachedFile[]>([]);
  const inputs = Object.entries(report.inputs);
  const relative = inputs.flatMap(([, input]) =>
    typeof input.default === 'object' ? input.default : [],
  );
  const today = toDay(Date.now());
  const step = relative.some((one) => '$month' in one)
    ? { $month: periods, day: 'last' as const }
    : { $day: 7 * periods };
  const defaults = defaultValues(report, periods === 0 ? today : dayFor(step, today));

  const [values, shown]: [Values, Values] = [{}, {}];
  for (const [name, input] of inputs) {
    const given = typed[name] ?? defaults[name] ?? edition.report.values[name] ?? '';
    shown[name] = given;
    values[name] = readValue(input, input.type === 'boolean' ? given || false : given) ?? given;
  }
  const files = [
    ...new Map([...questionFiles(edition), ...added].map((file) => [fileKey(file), file])).values(),
  ];
  return {
    values,
    shown,
    files: files.filter((file) => Object.values(values).includes(fileKey(file))),
    set: (changes: Values) => setTyped((before) => ({ ...before, ...changes })),
    addFile: (file: AttachedFile) => setAdded((before) => [...before, file]),
    move:
      relative.length > 0
        ? (by: number) => {
            setPeriods(periods + by);
            setTyped(
              Object.fromEntries(
                Object.entries(typed).filter(([name]) => !report.inputs[name]?.format),
              ),
            );
          }
        : undefined,
  };
}

interface ReportInputsProps extends ReturnType<typeof useInputs> {
  id: string;
  report: Report;
  /** Runs the work with the page busy, and shows its failure. */
  attempt(work: (signal: AbortSignal) => Promise<unknown>): Promise<void>;
}

export function ReportInputs({
  id,
  report,
  shown,
  files,
  set,
  addFile,
  move,
  attempt,
}: ReportInputsProps) {
  const t = useMessages(reportMessages);
  const deployment = useDeployment();
  const [uploading, setUploading] = useState<string>();
  const inputs = Object.entries(report.inputs);
  /** A workbook's sheets are inputs that share one file. */
  const sharing = (label: string) =>
    inputs
      .filter(([name, one]) => one.type === 'file' && (one.label ?? name) === label)
      .map(([name]) => name);

  async function take(label: string, picked?: File) {
    if (!picked) return;
    setUploading(label);
    await attempt(async (signal) => {
      const { name: filename, size } = picked;
      const file = { filename, size, mediaType: picked.type || 'application/octet-stream' };
      checkFile(file, [], { ...deployment, takesImages: false });
      const blob = new Blob([await picked.arrayBuffer()]);
      const { key, preview } = await uploadFile({ ...file, blob }, { ...deployment, signal });
      await keepFiles(id, [{ key, blob, preview }]);
      addFile(toPart({ ...file, key, id: key }));
      set(Object.fromEntries(sharing(label).map((name) => [name, key])));
    });
    setUploading(undefined);
  }

  return (
    <>
      {inputs.map(([name, { type, format, label = name }]) => {
        const value = shown[name] ?? '';
        if (type === 'file' && sharing(label)[0] !== name) return null;
        const file = files.find((one) => fileKey(one) === value);
        return (
          // biome-ignore lint/a11y/noLabelWithoutControl: each branch holds one.
          <label key={name} className="grid min-w-0 gap-0.5 text-muted text-xs">
            {label}
            {type === 'file' ? (
              <span className="relative flex h-8 max-w-56 items-center gap-1.5 rounded-lg border border-line-strong border-dashed px-2.5 text-ink text-sm outline-accent hover:bg-fill has-focus-visible:outline-2 pointer-coarse:h-11 [&_svg]:size-4 [&_svg]:shrink-0">
                {uploading === label ? <LoaderCircle className="animate-spin" /> : <FileUp />}
                <span className="truncate">{file?.filename ?? t.dropFile}</span>
                <input
                  type="file"
                  title={t.dropFile}
                  className="absolute inset-0 cursor-pointer opacity-0"
                  onChange={({ target }) => {
                    void take(label, target.files?.[0]);
                    target.value = '';
                  }}
                />
              </span>
            ) : type === 'boolean' ? (
              <input
                type="checkbox"
                className="my-2 size-4"
                checked={value === true}
                onChange={({ target }) => set({ [name]: target.checked })}
              />
            ) : (
              <input
                type={format ?? 'text'}
                className="input h-8 w-38! text-ink"
                value={String(value)}
                onChange={({ target }) => set({ [name]: target.value })}
              />
            )}
          </label>
        );
      })}
      {move && (
        <span className="flex">
          <IconButton label={t.earlier} onClick={() => move(-1)}>
            <ChevronLeft />
          </IconButton>
          <IconButton label={t.later} onClick={() => move(1)}>
            <ChevronRight />
          </IconButton>
        </span>
      )}
    </>
  );
}
