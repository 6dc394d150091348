/** The first press shows the Approve button and the second presses it, so none approves by accident. */
export function approveByClicker() {
  const approve = document.querySelector<HTMLElement>('[data-state="approval"] [type="submit"]');
  if (approve === document.activeElement) approve?.click();
  else approve?.focus();
}
