// Fails if an import runs against the layers, or if folders import each other, types included.
import { readdirSync, readFileSync } from 'node:fs';
import { posix } from 'node:path';

/** What each layer may import, besides itself. */
const LAYERS = {
  app: ['components', 'lib/server', 'lib/core'],
  components: ['lib/client', 'lib/tools', 'lib/core'],
  'lib/cli': ['lib/server', 'lib/tools', 'lib/core'],
  'lib/client': ['lib/core'],
  'lib/server': ['lib/tools', 'lib/core'],
  'lib/tools': ['lib/core'],
  'lib/core': [],
};
const IMPORT = /(?:from |import\(?\s*|new URL\()'((?:@|\.\.?)\/[^']+)'/g;

const layerOf = (path) => Object.keys(LAYERS).find((layer) => path.startsWith(`${layer}/`));

function* importsIn(root) {
  for (const name of readdirSync(root, { recursive: true })) {
    const file = posix.join(root, name.replaceAll('\\', '/'));
    if (!/\.(tsx?|js)$/.test(file) || file.includes('.test.')) continue;
    for (const [, path] of readFileSync(file, 'utf8').matchAll(IMPORT)) {
      yield [file, path.startsWith('@/') ? path.slice(2) : posix.join(file, '..', path)];
    }
  }
}

/**
 * Where two paths part, each is in a folder or among the files that lie beside those folders. A
 * registry stands apart from its neighbours: it lists the folders that are built on them.
 */
function branches(...paths) {
  const [one, other] = paths.map((path) => path.replace(/\/registry(\.ts)?$/, '/registry/'));
  let shared = posix.dirname(`${one}.`);
  while (shared !== '.' && !other.startsWith(`${shared}/`)) shared = posix.dirname(shared);
  const start = shared === '.' ? 0 : shared.length + 1;
  return [one, other].map((path) =>
    path.includes('/', start) ? path.slice(0, path.indexOf('/', start)) : `${shared}/*`,
  );
}

const faults = [];
const edges = new Map();
for (const [file, target] of ['app', 'components', 'lib'].flatMap((root) => [...importsIn(root)])) {
  const [from, to] = [layerOf(file), layerOf(target)];
  if (!from || (from !== to && !LAYERS[from].includes(to))) {
    faults.push(`${file} may not import ${target}`);
  }
  const [importer, imported] = branches(file, target);
  if (importer !== imported) {
    edges.set(importer, (edges.get(importer) ?? new Map()).set(imported, `${file} → ${target}`));
  }
}

const cleared = new Set();
function findCircles(folder, trail) {
  if (cleared.has(folder)) return;
  for (const [next, reason] of edges.get(folder) ?? []) {
    const path = [...trail, { folder, reason }];
    const start = path.findIndex((step) => step.folder === next);
    if (start < 0) findCircles(next, path);
    else {
      const reasons = path.slice(start).map((step) => `  ${step.reason}`);
      faults.push(['These folders import each other:', ...reasons].join('\n'));
    }
  }
  cleared.add(folder);
}
for (const folder of edges.keys()) findCircles(folder, []);

for (const fault of faults) console.error(fault);
process.exit(faults.length > 0 ? 1 : 0);
