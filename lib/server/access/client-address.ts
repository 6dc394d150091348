import 'server-only';
import { randomUUID } from 'node:crypto';
import { subscribe } from 'node:diagnostics_channel';
import type { IncomingMessage } from 'node:http';
import { isIPv6 } from 'node:net';
import { getConfig } from '@/lib/server/config/config';
import { processWide } from '@/lib/server/runtime/process-wide';

/** The header's name is random for each process, so no visitor can forge it. */
const peerHeader = () => processWide('peer-header', () => `x-peer-${randomUUID()}`);

/** Next hides the socket from routes, and passes on any X-Forwarded-For that a visitor makes up. */
export function recordPeerAddresses() {
  subscribe('http.server.request.start', (message) => {
    const { request } = message as { request: IncomingMessage };
    request.headers[peerHeader()] = request.socket.remoteAddress;
  });
}

/** Each trusted proxy appends the address that it saw, so anything further left is the visitor's own claim. */
export function clientAddress(headers: Headers): string {
  const hops = getConfig().TRUST_PROXY;
  const forwarded =
    headers
      .get('x-forwarded-for')
      ?.split(',')
      .map((address) => address.trim()) ?? [];
  // A request that came while the server was starting has only the address that Next filled in.
  const peer = headers.get(peerHeader()) ?? forwarded.at(-1) ?? 'everyone';
  return network((hops > 0 && forwarded.at(-hops)) || peer);
}

/** One IPv6 subscriber has a whole /64 to choose from. */
function network(address: string): string {
  if (!isIPv6(address) || address.includes('.')) return address;
  const [head = [], tail = []] = address.split('::').map((half) => half.split(':').filter(Boolean));
  const zeros = Array(8 - head.length - tail.length).fill('0');
  return [...head, ...zeros, ...tail].slice(0, 4).join(':');
}
