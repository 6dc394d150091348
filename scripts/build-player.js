// Bundles the replay player into one HTML page, from which the app makes its offline files.
import { createHash } from 'node:crypto';
import { readFile, writeFile } from 'node:fs/promises';
import tailwind from '@tailwindcss/postcss';
import { build } from 'esbuild';
import postcss from 'postcss';

/** Together these would take several megabytes. Code and diagrams stay plain, and math uses system fonts. */
const leaveOutHeavyParts = {
  name: 'leave-out-heavy-parts',
  setup({ onLoad }) {
    onLoad({ filter: /start-worker\.ts$/ }, () => ({
      contents: 'export const startWorker = () => ({ postMessage() {} });',
    }));
    onLoad({ filter: /draw-diagram\.ts$/ }, () => ({
      contents: 'export const drawDiagram = () => Promise.reject();',
    }));
    onLoad({ filter: /stix-two-math.*\.woff2$/ }, () => ({ contents: '', loader: 'dataurl' }));
  },
};

const STYLES = 'app/globals.css';

const [bundle, styles] = await Promise.all([
  build({
    entryPoints: ['components/replay/offline-entry.tsx'],
    outdir: 'player',
    write: false,
    bundle: true,
    minify: true,
    target: 'es2022',
    define: { 'process.env.NODE_ENV': '"production"' },
    loader: { '.woff2': 'dataurl' },
    plugins: [leaveOutHeavyParts],
  }),
  postcss([tailwind({ optimize: true })]).process(await readFile(STYLES, 'utf8'), { from: STYLES }),
]);

const output = (extension) =>
  bundle.outputFiles.find(({ path }) => path.endsWith(extension))?.text ?? '';
// After a `<!--`, this would keep the HTML parser from seeing the script's end.
const script = output('.js').replace(/<(?=script)/gi, '\\x3c');
const digest = createHash('sha256').update(script).digest('base64');
const policy = `default-src 'none'; script-src 'sha256-${digest}'; style-src 'unsafe-inline'; img-src data: blob:; font-src data:; base-uri 'none'; form-action 'none'`;

await writeFile(
  'public/offline-player.txt',
  `<!doctype html><html><head><meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policy}">
<meta name="viewport" content="width=device-width, initial-scale=1"><link rel="icon" href="data:,">
<style>${styles.css}${output('.css')}</style></head>
<body><noscript>Open this file in a browser to play it. 请用浏览器打开此文件。</noscript><script>${script}</script></body></html>`,
);
