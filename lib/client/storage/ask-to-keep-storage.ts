/** Without this the browser may clear the history when its disk runs low. Firefox asks the user. */
export const askToKeepStorage = () => void navigator.storage?.persist?.().catch(() => {});
