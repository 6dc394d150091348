import 'server-only';
import type { Tool } from './tool';

const builtInTools: Tool[] = [];

/** The tools that this deployment offers right now. */
export async function listTools(): Promise<Tool[]> {
  return builtInTools;
}
