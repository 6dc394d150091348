// npm packs the package.json that it finds. This puts the package's own there, and --back restores ours.
import { copyFileSync, existsSync, renameSync } from 'node:fs';

const KEPT = 'build/checkout-package.json';

if (existsSync(KEPT)) renameSync(KEPT, 'package.json');
if (!process.argv.includes('--back')) {
  copyFileSync('package.json', KEPT);
  copyFileSync('build/package-manifest.json', 'package.json');
}
