/** A fault in the command line or the cases file, to be printed without a stack. */
export class UsageError extends Error {}
