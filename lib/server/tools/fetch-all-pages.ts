import { setTimeout as sleep } from 'node:timers/promises';
import type { RunContext } from '@/lib/server/runner/setup';
import { waitToRetry } from '@/lib/server/runner/wait-to-retry';
import type { ToolResult } from '@/lib/tools/tool';
import { GatheredRows } from './paging/gathered-rows';
import { walkPages } from './paging/walk-pages';
import 'server-only';
import { z } from 'zod';
import { MAX_ROWS } from '@/lib/core/data/table';
import { AppError } from '@/lib/core/errors/app-error';
import { dataError } from '@/lib/core/errors/data';
import type { JsonObject } from '@/lib/core/json/parse-json';
import { defineTool } from '@/lib/tools/define-tool';
import type { Tool } from '@/lib/tools/tool';
import type { Page } from './paging/read-page';
import { readPage } from './paging/read-page';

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
  description: `Call a paged tool for every page, up to ${MAX_PAGES}, and gather the rows into one table. To count or total a list, use it at once: you need not call that tool first.`,
  input,
  timeoutMs: MAX_SECONDS * 1000 + 2 * PAGE_MS,
  readOnly: true,
  isOfUse: ({ tables, hasSources, hasPages }) =>
    hasPages || tables.some((table) => table?.partial || hasSources),
  run(input, context: RunContext) {
    const tool = context.tools?.get(input.tool);
    if (!tool || tool.approval || tool.spec.name === 'fetch_all_pages')
      throw dataError('pages-not-read-only', { values: { tool: input.tool } });
    return gather(tool, input, context);
  },
});

async function gather(
  tool: Tool,
  { arguments: given, paging: named }: z.infer<typeof input>,
  context: RunContext,
) {
  const { name, schema } = tool.spec;
  const rows = new GatheredRows();
  const deadline = Date.now() + MAX_SECONDS * 1000;
  const totals: number[] = [];
  let pages = 0;
  let last: Page | undefined;
  let path: string | undefined;

  async function call(input: JsonObject, nextQuery?: string, tries = 1): Promise<ToolResult> {
    return context.fetch(name, input, nextQuery).catch(async (error) => {
      const waitMs = tool.readOnly ? waitToRetry(error, tries) : undefined;
      if (waitMs === undefined || Date.now() + waitMs > deadline) throw error;
      await sleep(waitMs, undefined, context);
      return call(input, nextQuery, tries + 1);
    });
  }

  async function fetch(input: JsonObject, nextQuery?: string) {
    if (
      pages >= MAX_PAGES ||
      rows.all.length >= MAX_ROWS ||
      rows.characters > MAX_CHARACTERS ||
      Date.now() > deadline
    ) {
      throw new RangeError(
        `It stops at ${MAX_PAGES} pages, ${MAX_ROWS} rows, 32 MB or ${MAX_SECONDS} seconds.`,
      );
    }
    const page = readPage(await call(input, nextQuery), path);
    // An error in a 200 has no list either, and must not pass for the end.
    const isOdd = last && page.rows.length === 0 && page.standing !== last.standing;
    if (isOdd || (page.path === undefined && !page.cursor && (pages === 0 || !page.isBare)))
      throw dataError('pages-no-list', { values: { tool: name } });
    const isRepeat = !rows.add(page.rows);
    if (page.rows.length > 0) path = page.path;
    if (page.rows.length > 0 && !isRepeat) pages++;
    if (page.total !== undefined && page.rows.length > 0) totals.push(page.total);
    last = page;
    context.progress({
      done: rows.all.length,
      total: totals.at(-1),
      message: { en: `Page ${pages}`, zh: `第 ${pages} 页` },
    });
    return { ...page, isRepeat };
  }

  let stopped: string | undefined;
  const hasEnded = await walkPages({ schema, given, named, rows, fetch }).catch((error) => {
    if (pages === 0 || context.signal.aborted) throw error;
    stopped =
      error instanceof RangeError
        ? error.message
        : `Page ${pages + 1} failed. ${error instanceof AppError ? error.message : ''}`;
    return false;
  });

  const total = totals.findLast((one) => one >= rows.all.length);
  const hasMore =
    stopped !== undefined ||
    rows.all.length < (total ?? 0) ||
    (!hasEnded && last?.hasMore === true);
  // When a row goes from an earlier page, the later ones move up, and one of them is never fetched.
  const hasShrunk = totals.some(
    (one, at) => one < (totals[at - 1] ?? 0) && one >= rows.all.length - 1,
  );
  const doubt = hasEnded
    ? (hasShrunk || rows.mayHaveLost) && 'The list changed while it was read.'
    : 'The service gave no way to its next page. If it has a parameter for that, name it in paging.';
  stopped ??= doubt || undefined;
  const ending = hasMore || !doubt ? { has_more: hasMore } : { may_have_more: true };
  return {
    rows: rows.all,
    pages_read: pages,
    total: hasMore || !doubt ? total : undefined,
    ...ending,
    repeats_left_out: rows.repeated || undefined,
    stopped,
  };
}
