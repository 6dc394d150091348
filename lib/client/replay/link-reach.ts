const THIS_COMPUTER = /^((.+\.)?localhost|127(\.\d+){3}|0\.0\.0\.0|\[::1?\])$/;
const THIS_NETWORK =
  /^((10\.\d+|192\.168|169\.254|172\.(1[6-9]|2\d|3[01]))(\.\d+){2}|\[f[cde].*|.+\.(local|lan|internal)|[^.[]+)$/;

/** Where a link to this host opens, unless that is anywhere. */
export function linkReach(hostname: string): 'computer' | 'network' | undefined {
  if (THIS_COMPUTER.test(hostname)) return 'computer';
  return THIS_NETWORK.test(hostname) ? 'network' : undefined;
}
