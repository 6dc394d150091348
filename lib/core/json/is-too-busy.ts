export const MAX_CONTAINERS = 3_000_000;

/** Whether JSON text has too many objects and lists to parse: each costs far more memory than its brackets. */
export function isTooBusy(json: string): boolean {
  let count = 0;
  for (const opening of '{[') {
    for (let at = json.indexOf(opening); at >= 0; at = json.indexOf(opening, at + 1)) {
      if (++count > MAX_CONTAINERS) return true;
    }
  }
  return false;
}
