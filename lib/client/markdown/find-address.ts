const START = /^(?:https?:\/\/|ftp:\/\/|www\.)/i;
const PLAIN = /[^\s"<>\u2010-\u2bff\u2e80-\uffef]/;
/** Chinese belongs to an address only as a value, a folder, a file or an encyclopedia's entry. */
const CHINESE = /(?<==|\/wiki\/|\/item\/)[\u4e00-\u9fff]+|(?<=\/)[\u4e00-\u9fff]+(?=[/.]\w)/;
const ADDRESS = new RegExp(`^(?:${PLAIN.source}|${CHINESE.source})+`);

/** The bare address at the start of `source`. Chinese puts no space after one. */
export function findAddress(source: string): string | undefined {
  return START.test(source) ? ADDRESS.exec(source)?.[0].replace(/[([{]$/, '') : undefined;
}
