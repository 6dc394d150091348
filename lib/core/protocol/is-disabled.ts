/** The entry of `disabledTools` that switches off all of a source's tools, present and future. */
export const wholeSource = (source: string) => `${source}/*`;

export function isDisabled(disabled: Set<string>, tool: string, source?: string): boolean {
  return disabled.has(tool) || (source !== undefined && disabled.has(wholeSource(source)));
}
