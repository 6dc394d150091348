import { readFile } from 'node:fs/promises';
import { readYaml } from '@/lib/core/yaml/read-yaml';
import { UsageError } from './usage-error';

export const readGivenFile = (file: string) =>
  readFile(file).catch((error) => {
    throw new UsageError(`${file} could not be read (${error.code}).`);
  });

export async function readYamlFile<Content>(
  file: string,
  schema: Parameters<typeof readYaml<Content>>[2],
): Promise<Content> {
  const read = readYaml(file, await readGivenFile(file), schema);
  if (read.faults !== undefined) throw new UsageError(read.faults);
  return read.content;
}
