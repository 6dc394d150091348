import { join } from 'node:path';

/** The path of a file that comes with the app. The package's commands run in the owner's folder instead. */
export const appFile = (path: string) =>
  join(/* turbopackIgnore: true */ process.env.INFLY_CHAT_APP ?? process.cwd(), path);
