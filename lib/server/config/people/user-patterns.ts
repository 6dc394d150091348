import { z } from 'zod';

/** In a domain, `*` stands only for whole subdomains: `*@*example.com` would let in a look-alike. */
const PATTERN = /^(\*@\*|[^\s@,;<>"]+@(\*\.(?=.+\.))?[a-z\d-]+(\.[a-z\d-]+)*)$/;
const FAULT = 'must hold addresses or patterns, such as ana@example.com or *@example.com';

/** ASCII only: `toLowerCase` would turn the Kelvin sign into someone else's k. */
export function foldCase(address: string): string {
  return address.replace(/[A-Z]/g, (letter) => letter.toLowerCase());
}

export const userPatterns = z
  .array(z.string({ error: FAULT }).trim().overwrite(foldCase).regex(PATTERN, FAULT), {
    error: 'must be a list',
  })
  .min(1, FAULT);

export function matchesUser(patterns: string[], email: string): boolean {
  const address = foldCase(email);
  return patterns.some((pattern) => {
    const source = pattern.replace(/[\\^$.+?()[\]{}|]/g, '\\$&').replace(/\*+/g, '[^@\\s]*');
    return new RegExp(`^${source}$`).test(address);
  });
}
