import { fileError } from '@/lib/core/errors/file';
import { readXml } from '../office/read-xml';

/** A book of two thousand pages has fewer. */
const MAX_ELEMENTS = 1_000_000;
const MAX_DEPTH = 200;

/** Names, and attributes' names, are without their prefix. */
export interface XmlNode {
  name: string;
  attributes: Record<string, string | undefined>;
  children: XmlNode[];
  text: string;
}

export async function readTree(xml: AsyncIterable<string>): Promise<XmlNode> {
  const root: XmlNode = { name: '', attributes: {}, children: [], text: '' };
  const open = [root];
  let count = 0;
  await readXml(xml, {
    open(name, given, decode) {
      if (++count > MAX_ELEMENTS || open.length > MAX_DEPTH)
        throw fileError('attachment-too-complex');
      const attributes = Object.fromEntries(
        Object.entries(given()).map(([key, value = '']) => [key.replace(/.*:/, ''), decode(value)]),
      );
      const node = { name, attributes, children: [], text: '' };
      open.at(-1)?.children.push(node);
      open.push(node);
    },
    close: () => void open.pop(),
    text(text) {
      (open.at(-1) ?? root).text += text;
    },
  });
  return root.children[0] ?? root;
}

export const child = (node: XmlNode | undefined, ...path: string[]) =>
  path.reduce((parent, name) => parent?.children.find((one) => one.name === name), node);

export const all = (node: XmlNode | undefined, name: string) =>
  node?.children.filter((one) => one.name === name) ?? [];

export const valueAt = (node: XmlNode | undefined, ...path: string[]) =>
  child(node, ...path)?.attributes.val;
