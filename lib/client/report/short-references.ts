import { REFERENCE, referencesIn } from '@/lib/core/report/references';
import type { Run } from './read-run';
import { resolveReference } from './resolve-reference';

/** For editing, each of a text's references is shown as its value: `{{37.6%}}`. */
export function shortReferences(run: Run, text: string) {
  const long = new Map<string, string>();
  const short = new Map<string, string>();
  for (const { whole, reference } of referencesIn(text)) {
    const found = reference && resolveReference(run, reference);
    if (!found || found.fault || short.has(whole) || /["{}\n]/.test(found.text)) continue;
    let name = `{{${found.text}}}`;
    for (let count = 2; long.has(name); count++) name = `{{${found.text} #${count}}}`;
    long.set(name, whole);
    short.set(whole, name);
  }
  const by = (names: Map<string, string>) => (given: string) =>
    given.replace(REFERENCE, (whole) => names.get(whole) ?? whole);
  return { shorten: by(short), restore: by(long) };
}
