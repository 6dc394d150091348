/** `[What time is it?](#ask)` in an answer is a prompt that the reader can send with a click. */
export const ASK_TARGET = '#ask';
