import { wholeSource } from '@/lib/core/protocol/is-disabled';
import type { ListedSource, ListedTool } from '@/lib/core/protocol/tools-overview';

/** Some of a source's tools, or without `tools` the source itself. */
export interface Selection {
  source: ListedSource;
  tools?: ListedTool[];
}

export function countOn(disabled: Set<string>, { source, tools }: Selection): number {
  if (disabled.has(wholeSource(source.name))) return 0;
  const off = (tools ?? source.tools).filter(({ name }) => disabled.has(name));
  return (tools?.length ?? source.toolCount) - off.length;
}

export function switchState(disabled: Set<string>, selections: Selection[]): boolean | 'mixed' {
  const states = selections.map((selection) => {
    const { source, tools } = selection;
    if (disabled.has(wholeSource(source.name))) return false;
    const on = countOn(disabled, selection);
    return on === (tools?.length ?? source.toolCount) || (on > 0 && 'mixed');
  });
  return new Set(states).size > 1 ? 'mixed' : (states[0] ?? false);
}

/** The new `disabledTools`. Entries for tools that aren't listed now, as when a source is down, stay. */
export function switchTools(before: Set<string>, selections: Selection[], on: boolean): string[] {
  const disabled = new Set(before);
  const set = (tools: ListedTool[], isOn: boolean) => {
    for (const { name } of tools) isOn ? disabled.delete(name) : disabled.add(name);
  };
  for (const { source, tools } of selections) {
    const whole = wholeSource(source.name);
    if (tools || source.kind === 'built-in') {
      if (on && disabled.delete(whole)) set(source.tools, false);
      set(tools ?? source.tools, on);
    } else {
      set(source.tools, true);
      on ? disabled.delete(whole) : disabled.add(whole);
    }
  }
  return [...disabled];
}
