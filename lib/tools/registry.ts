import 'server-only';
import { applyApproval } from '@/lib/server/sources/apply-approval';
import { runningSources } from '@/lib/server/sources/running-sources';
import { sourceTools } from '@/lib/server/sources/source-tools';
import { calculate } from './calculate/calculate';
import { createCalendarEvent } from './calendar/create-calendar-event';
import { createChart } from './chart/create-chart';
import { convertCurrency } from './currency/convert-currency';
import { getTime } from './time/get-time';
import type { Tool } from './tool';
import { getWeather } from './weather/get-weather';

export const builtInTools: Tool[] = [
  getWeather,
  getTime,
  calculate,
  convertCurrency,
  createChart,
  createCalendarEvent,
];

/** The tools for a turn. A source that has only just started gets a moment to list its own. */
export async function listTools(): Promise<Tool[]> {
  await Promise.all(runningSources().map((source) => source.started));
  return listReadyTools();
}

/** The tools that this deployment offers right now, without waiting for any source. */
export function listReadyTools(): Tool[] {
  const fromSources = runningSources().flatMap((source) => sourceTools(source, builtInTools));
  return [...builtInTools, ...fromSources].map(applyApproval);
}
