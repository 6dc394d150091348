import { type Paging, readPaging } from '@/lib/core/data/paging/read-paging';
import { readOtherShape } from '@/lib/core/data/reading/other-shapes';
import { isObject, type JsonObject } from '@/lib/core/json/parse-json';
import { parsed } from '@/lib/server/bytes/unparsed';
import { readCsvRecords } from '@/lib/server/data/files/sheet/read-delimited';
import type { ToolResult } from '@/lib/tools/tool';

const THE_ROWS =
  /^(data|items|results?|records|rows|list|content|values?|edges|nodes|hits|entries|resources)$/i;
const BESIDE_THE_ROWS =
  /^(include[sd]|errors|warnings|links|facets|aggregations|sort|columns|fields|meta)$/i;

export interface Page extends Paging {
  rows: JsonObject[];
  /** The keys that lead to its list. Undefined if the reply has none. */
  path?: string;
  /** It has no list, and nothing that reads as an error. Some services leave an empty list out. */
  isBare: boolean;
  /** Its code, and whether it has a message. An empty page that differs in these from the others is an error. */
  standing: string;
  /** The query of its next link, if that leads to the very operation that gave it. */
  nextQuery?: string;
}

/** The list that a reply is a page of. Once the first page has shown where that is, `path` names it. */
export function readPage({ forModel, page }: ToolResult, path?: string): Page {
  const lists: { rows: JsonObject[]; keys: string[]; wrappers: JsonObject[] }[] = [];
  function visit(node: unknown, keys: string[], wrappers: JsonObject[]) {
    if (Array.isArray(node) && node.every((row) => row === null || isObject(row)))
      return lists.push({ rows: node.filter(isObject), keys, wrappers });
    const shaped = readOtherShape(node);
    const around = isObject(node) ? [...wrappers, node] : wrappers;
    if (shaped)
      return lists.push({
        rows: shaped.records,
        keys: [...keys, ...shaped.keys.slice(0, 1)],
        wrappers: shaped.keys.length > 0 ? around : wrappers,
      });
    if (!isObject(node) || wrappers.length > 6) return;
    for (const [key, child] of Object.entries(node)) visit(child, [...keys, key], around);
  }
  const value = parsed(forModel);
  visit(typeof value === 'string' ? readCsvRecords(value, path !== undefined) : value, [], []);

  const rank = ({ keys }: { keys: string[] }) =>
    Number(THE_ROWS.test(keys.at(-1) ?? '')) -
    2 * Number(keys.some((key) => BESIDE_THE_ROWS.test(key)));
  const [list] = lists
    .filter(({ keys }) => path === undefined || keys.join('.') === path)
    .sort((a, b) => rank(b) - rank(a) || b.rows.length - a.rows.length);
  const { rows = [], wrappers = isObject(value) ? [value] : [] } = list ?? {};
  const paging = readPaging(wrappers, rows.length, page?.headers);
  const links = [paging.field('nextlink'), paging.cursor].map((link) =>
    /[/?]/.test(`${link}`) ? URL.parse(`${link}`, page?.address) : null,
  );
  const own = links.find(
    (link) => link?.search && trimmed(link.origin + link.pathname) === trimmed(page?.address),
  );
  const isBare =
    !list &&
    !/err|fail|denied|limit|exceed|invalid|失败|错误/i.test(
      JSON.stringify(value ?? '').replace(/"[^"]*":(null|0|false|"")|"limit"/g, ''),
    ) &&
    !Number(Object(value).code);
  const standing = Object.entries(isObject(value) ? value : {})
    .flatMap(([key, one]) => {
      if (/^(success|ok|(err(or)?_?)?code|status|ret)$/i.test(key)) return `${key} ${one}`;
      return /^(err(or)?s?_?)?(msg|message|detail)?$/i.test(key) && one && String(one) ? key : [];
    })
    .sort()
    .join();
  return { ...paging, rows, isBare, standing, path: list?.keys.join('.'), nextQuery: own?.search };
}

const trimmed = (address = '') => address.replace(/\/$/, '');
