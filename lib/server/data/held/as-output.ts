import { Unparsed } from '@/lib/server/bytes/unparsed';
import { processWide } from '@/lib/server/runtime/process-wide';
import type { ResultReading } from '../jobs/read-result-job';

/** The outputs that the engine has already stored, which are not read again. */
const readings = processWide('query-readings', () => new WeakMap<object, ResultReading>());

export const readingOf = (output: unknown) => readings.get(Object(output));

export function wholeOf({ json, start }: ResultReading): object {
  return json ? new Unparsed({ ...json, isOurs: true }) : Object(start);
}

export function asOutput(reading: ResultReading): object {
  const output = wholeOf(reading);
  readings.set(output, reading);
  return output;
}
