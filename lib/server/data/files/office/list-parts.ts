import { posix } from 'node:path';
import type { Archive } from './open-archive';
import { readXml } from './read-xml';

/** The parts that one part of an Office file refers to. With no path, those that the file itself does. */
export async function listParts(archive: Archive, path = '') {
  const folder = posix.dirname(`/${path}`);
  const list = posix.join(folder, '_rels', `${posix.basename(path)}.rels`).slice(1);
  const parts: { id?: string; type: string; path: string }[] = [];
  if (!archive.names.includes(list.toLowerCase())) return parts;
  await readXml(archive.read(list), {
    open(_, attributes) {
      const { Id: id, Type: type = '', Target: target } = attributes();
      if (target)
        parts.push({
          id,
          type: posix.basename(type),
          path: posix.resolve(folder, target).slice(1),
        });
    },
  });
  return parts;
}
