// An install from a git URL runs `prepare`, twice, but never `prepack`. `npm ci` in a checkout runs
// it too and needs no build, so it builds only in the clone that npm makes in its cache.
import { existsSync } from 'node:fs';

const inNpmClone = /_cacache[\\/]tmp[\\/]git-clone/.test(process.cwd());
if (inNpmClone && !existsSync('dist/cli.js')) await import('./build-package.js');
