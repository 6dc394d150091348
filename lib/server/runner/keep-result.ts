import { boundValue } from '@/lib/core/protocol/bound-value';
import type { HeldData } from '@/lib/core/protocol/held-data';
import { askedPage } from '@/lib/core/schema/paging-fields';
import type { TempFile } from '@/lib/server/bytes/read-stream';
import { Unparsed } from '@/lib/server/bytes/unparsed';
import { readingOf } from '@/lib/server/data/held/as-output';
import { describeResult } from '@/lib/server/data/held/describe-data';
import { isPlain, toHeld } from '@/lib/server/data/held/hold-result';
import { readResult } from '@/lib/server/data/held/read-data';
import { toAppError } from '@/lib/server/http/to-app-error';
import type { ToolResult } from '@/lib/tools/tool';
import type { ReadyCall, RunnerSetup } from './setup';

export interface Kept {
  output: unknown;
  /** What the model is told. */
  text: unknown;
  held?: HeldData;
  /** The whole output, where `output` is only its start and the client needs it all. */
  json?: TempFile;
}

/** Stores a result's lists and long text, which the model can then reach by name. */
export async function keepResult(
  { data, keepsData = false }: RunnerSetup,
  { tool, name, input }: ReadyCall,
  { output, forModel, page }: ToolResult,
  signal: AbortSignal,
): Promise<Kept> {
  const { visitor, tokens } = data;
  const asIs = output === forModel;
  const asked = tool.sealed ? undefined : askedPage(tool.spec.schema, input);
  let reading = readingOf(forModel);
  if (!reading && (tool.holdsNoData || isPlain(forModel, tokens)))
    return { output, text: forModel };
  try {
    const facts = { headers: page?.headers, asked };
    reading ??= await readResult(
      visitor,
      forModel,
      { tokens, inFull: asIs && !keepsData, facts },
      signal,
    );
  } catch (error) {
    signal.throwIfAborted();
    // The tool has run, and may have changed something, so its call must not look failed.
    const note = `The call succeeded, but its result could not be read in full. ${toAppError(error).message}`;
    const start =
      forModel instanceof Unparsed
        ? { note }
        : { note, start: boundValue(forModel, 100, 2000).value };
    return { output: asIs ? start : output, text: start };
  }

  const held = toHeld(reading, data.newNumbers(reading), name, tokens);
  data.add(held, input);
  const text = describeResult(reading, held, tokens, data.findTwin, asked && name);
  // A client that keeps no files has to keep what the tables were made from.
  if (!asIs) return { output, text, held: keepsData ? held : { ...held, value: forModel } };
  if (!keepsData) return { output: reading.start, text, held, json: reading.json };
  return { output: reading.start, text, held: { ...held, isCut: reading.isCut || undefined } };
}
