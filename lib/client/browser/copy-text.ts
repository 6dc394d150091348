/**
 * A slice keeps the whole string that it was cut from alive. A growing text is a new string after
 * every delta, so slices that are kept must be copied, or memory grows with the square of its length.
 */
export const copyText = (slice: string): string => structuredClone(slice);
