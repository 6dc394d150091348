import { useRef } from 'react';
import { LiveJson } from '@/lib/client/reply/live-json';

/**
 * Parses only what was added since the last render. Text that is shorter, as when a replay is
 * scrubbed back, or that comes under another `identity`, is parsed from its start.
 */
export function useLiveJson(text: string, identity?: unknown): LiveJson {
  const last = useRef<{ json: LiveJson; length: number; identity: unknown }>(null);
  if (!last.current || last.current.identity !== identity || text.length < last.current.length) {
    last.current = { json: new LiveJson(), length: 0, identity };
  }
  last.current.json.write(text.slice(last.current.length));
  last.current.length = text.length;
  return last.current.json;
}
