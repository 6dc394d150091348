/** Checks and runs a tool as a turn would. Arguments that it refuses are thrown as their issues. */
export async function callTool(tool, input, timeZone = 'UTC') {
  const checked = tool.check(input);
  if (!checked.ok) throw new Error(checked.issues);
  return checked.run({
    signal: new AbortController().signal,
    progress() {},
    locale: 'en',
    timeZone,
  });
}
