import 'server-only';
import { getTime } from './time/get-time';
import type { Tool } from './tool';
import { getWeather } from './weather/get-weather';

const builtInTools: Tool[] = [getWeather, getTime];

/** The tools that this deployment offers right now. */
export async function listTools(): Promise<Tool[]> {
  return builtInTools;
}
