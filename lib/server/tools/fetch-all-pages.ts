import 'server-only';
import { z } from 'zod';
import { MAX_ROWS } from '@/lib/core/data/table';
import { AppError } from '@/lib/core/errors/app-error';
import { dataError } from '@/lib/core/errors/data';
import type { JsonObject } from '@/lib/core/json/parse-json';
import { defineTool } from '@/lib/tools/define-tool';
import type { Tool, ToolContext } from '@/lib/tools/tool';
import { type Page, Pager, readPage } from './pager';

const MAX_PAGES = 1000;
const MAX_CHARACTERS = 32_000_000;
const MAX_SECONDS = 150;
const PAGE_MS = 30_000;

const input = z.object({
  tool: z.string().meta({
    description: 'A read-only tool that answers in pages',
    label: { en: 'Tool', zh: '工具' },
  }),
  arguments: z
    .looseObject({})
    .default({})
    .meta({
      description: 'Its arguments, without the page',
      label: { en: 'Arguments', zh: '参数' },
    }),
  paging: z
    .object({ parameter: z.string(), style: z.enum(['page', 'offset', 'cursor']) })
    .optional()
    .meta({
      description: 'Only if it was not recognised',
      label: { en: 'Paging', zh: '分页方式' },
    }),
});

export const fetchAllPages = defineTool({
  name: 'fetch_all_pages',
  title: { en: 'Fetch all pages', zh: '获取全部分页' },
  description: `Call a paged tool for every page, up to ${MAX_PAGES}, and gather the rows into one table. Use it before totalling a partial table.`,
  input,
  timeoutMs: MAX_SECONDS * 1000 + 2 * PAGE_MS,
  readOnly: true,
  isOfUse: ({ tables, hasSources }) => tables.some((table) => table?.partial || hasSources),
  run({ tool: name, arguments: given, paging }, context) {
    const tool = context.tools?.get(name);
    if (!tool || tool.approval || name === 'fetch_all_pages')
      throw dataError('pages-not-read-only', { values: { tool: name } });
    return gather(tool, new Pager(tool, given, paging), context);
  },
});

async function gather(tool: Tool, pager: Pager, context: ToolContext) {
  const rows: JsonObject[] = [];
  const deadline = Date.now() + MAX_SECONDS * 1000;
  let total: number | undefined;
  let characters = 0;
  let stopped: string | undefined;
  let pages = 0;

  for (let next: JsonObject | undefined = pager.first(); next && !stopped; ) {
    let page: Page;
    try {
      page = readPage(await context.call(tool.spec.name, next));
    } catch (error) {
      if (pages === 0 || context.signal.aborted) throw error;
      stopped = `Page ${pages + 1} failed. ${error instanceof AppError ? error.message : ''}`;
      break;
    }
    if (pages === 0 && page.rows.length === 0 && !page.isEmpty)
      throw dataError('pages-no-list', { values: { tool: tool.spec.name } });

    const text = JSON.stringify(page.rows);
    const isNew = pager.isNew(text);
    if (isNew && page.rows.length > 0) {
      for (const row of page.rows) rows.push(row);
      characters += text.length;
      pages++;
    }
    total ??= page.partial?.total;
    context.progress({
      done: rows.length,
      total,
      message: { en: `Page ${pages}`, zh: `第 ${pages} 页` },
    });

    const isComplete = page.rows.length === 0 || page.isLast || rows.length >= (total ?? Infinity);
    next = isComplete ? undefined : pager.next(page, rows.length, isNew);
    if (!next && !isComplete && (page.partial || !isNew))
      stopped = 'The service gave no way to its next page.';
    if (
      next &&
      (pages >= MAX_PAGES ||
        rows.length >= MAX_ROWS ||
        characters > MAX_CHARACTERS ||
        Date.now() > deadline)
    ) {
      stopped = `It stops at ${MAX_PAGES} pages, ${MAX_ROWS} rows, 32 MB or ${MAX_SECONDS} seconds.`;
    }
  }
  const hasMore = stopped !== undefined || rows.length < (total ?? 0);
  return { rows, pages_read: pages, total, has_more: hasMore, stopped };
}
