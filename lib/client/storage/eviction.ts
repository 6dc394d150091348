/** Without this the browser may clear the history when its disk runs low. Firefox asks the user. */
export const askToKeepStorage = () => void navigator.storage?.persist?.().catch(() => {});

/** WebKit, which is Safari and every browser on an iPhone, clears a site that goes unvisited for a week. */
export const evictsWeekly = () => navigator.vendor?.startsWith('Apple');
