/** A fault in the command line or a file that it names, to be printed without a stack. */
export class UsageError extends Error {}
