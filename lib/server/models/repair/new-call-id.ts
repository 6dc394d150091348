import { customAlphabet } from 'nanoid';

/** Nine letters and digits: the one form that every provider takes back, Mistral included. */
export const newCallId = customAlphabet(
  '0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz',
  9,
);
