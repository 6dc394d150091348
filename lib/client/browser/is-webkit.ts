/** Safari, and every browser on an iPhone. */
export const isWebKit = () => navigator.vendor?.startsWith('Apple');
