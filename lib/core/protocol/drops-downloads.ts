/** On a phone, WeChat and WeCom drop the download of a blob without a word. */
export const dropsDownloads = (userAgent: string) =>
  /MicroMessenger/i.test(userAgent) && /Mobile|Android/.test(userAgent);
