import 'server-only';
import type { AdminQuery, Page } from '@/lib/core/protocol/admin';
import type { RouteQuery } from './admin-route';

const PAGE_ROWS = 50;
const EXPORT_ROWS = 1000;

type Search<Row> = (query: AdminQuery, limit: number) => Promise<Row[]>;

interface File<Row> {
  name: string;
  type: string;
  write(rows: Row[], isFirst: boolean): string;
}

/** A page of what matches, or all of it as a file, which is read from the database as it is sent. */
export async function serveRows<Row extends { id: number }>(
  query: RouteQuery,
  search: Search<Row>,
  file: File<Row>,
): Promise<Response> {
  async function read(before: number | undefined, size: number): Promise<Page<Row>> {
    const rows = await search({ ...query, before }, size + 1);
    return { rows: rows.slice(0, size), next: rows[size] && rows[size - 1]?.id };
  }

  // Before the response starts, so that a database that is down gets a proper error.
  let page = await read(query.before, query.download ? EXPORT_ROWS : PAGE_ROWS);
  if (!query.download) return Response.json(page);

  const body = new ReadableStream({
    start: (stream) => stream.enqueue(Buffer.from(file.write(page.rows, true))),
    async pull(stream) {
      if (!page.next) return stream.close();
      page = await read(page.next, EXPORT_ROWS);
      stream.enqueue(Buffer.from(file.write(page.rows, false)));
    },
  });
  return new Response(body, {
    headers: {
      'content-type': `${file.type}; charset=utf-8`,
      'content-disposition': `attachment; filename="${file.name}"`,
    },
  });
}
