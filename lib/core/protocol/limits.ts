// Apart from the request's schema, so that the page's first load can know them without zod.

export const MAX_INSTRUCTIONS_LENGTH = 2000;

export const MAX_STEPS = 20;
export const MAX_CALLS_PER_STEP = 20;
export const MAX_BATCH_ROWS = 5000;
export const CALL_FOR_EACH = 'call_for_each';

export const MEGABYTE = 1024 * 1024;

/** A request may hold files and whole results. On Vercel it stays just under the platform's own limit. */
export const MAX_REQUEST_BYTES = { vercel: 4 * MEGABYTE, own: 96 * MEGABYTE };

/** What is too large for one request or one value in Redis goes in parts of this size. */
export const PART_BYTES = MEGABYTE;
/** A request's JSON on one line, and then the bytes that it lists as `attached`. */
export const WITH_BYTES_TYPE = 'application/x-infly-request';

export const MAX_FILES = 10;
export const MAX_FILE_BYTES = 32 * MEGABYTE;
export const MAX_IMAGE_BYTES = 5 * MEGABYTE;

/** In a file part's `url`, followed by the SHA-256 of a file that the server has been sent before. */
export const HELD_FILE_SCHEME = 'sha256:';

/** In place of the id of a batch in a recording or a share, whose rows nobody can run. */
export const RECORDED = 'recorded';
