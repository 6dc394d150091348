// Apart from the request's schema, so that the page's first load can know them without zod.

export const MAX_INSTRUCTIONS_LENGTH = 2000;

/** Just under Vercel's own limit, which would answer without saying why. */
export const MAX_REQUEST_BYTES = 4 * 1024 * 1024;
