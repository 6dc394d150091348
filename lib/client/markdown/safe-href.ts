const PROTOCOLS = new Set(['http:', 'https:', 'mailto:', 'tel:']);

/** An address that is safe to link to. A relative one is not: it would point into this app. */
export function safeHref(href: string): string | undefined {
  try {
    const url = new URL(href);
    return PROTOCOLS.has(url.protocol) ? url.href : undefined;
  } catch {
    return undefined;
  }
}
