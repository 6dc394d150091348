const SIGNED_IN = 'infly-chat:signed-in';

/** Tells the other tabs who is here now, and leaves the page once that is someone else or nobody. */
export function claimBrowser(key: string) {
  const check = () => localStorage.getItem(SIGNED_IN) === key || leave();
  localStorage.setItem(SIGNED_IN, key);
  addEventListener('storage', (event) => event.key === SIGNED_IN && check());
  // A tab that was frozen, or kept for the Back button, has missed that event.
  addEventListener('pageshow', check);
  document.addEventListener('visibilitychange', check);
}

/** For after sign-out. */
export function releaseBrowser() {
  leave();
  localStorage.removeItem(SIGNED_IN);
}

/** The page is hidden first, so that the last person's chat isn't on screen while the next page loads. */
function leave() {
  document.body.hidden = true;
  location.replace('/');
}
