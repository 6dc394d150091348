import { chooseServices } from '@/lib/server/config/choose-services';
import { parseConfig } from '@/lib/server/config/config';

/** Checks and runs a tool as a turn would. Arguments that it refuses are thrown as their issues. */
export async function callTool(tool, input, timeZone = 'UTC') {
  const checked = tool.check(input);
  if (!checked.ok) throw new Error(checked.issues);
  return checked.run({
    signal: new AbortController().signal,
    progress() {},
    locale: 'en',
    timeZone,
    services: chooseServices(parseConfig(process.env)),
  });
}
