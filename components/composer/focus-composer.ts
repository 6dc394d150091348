/** For when the control that had focus is about to go. On a phone it would raise the keyboard. */
export function focusComposer() {
  if (!matchMedia('(pointer: fine)').matches) return;
  document.querySelector<HTMLElement>('textarea[name="message"]')?.focus();
}
