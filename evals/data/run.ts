// Asks the configured model the data questions, of files, a paged API and a Postgres that this starts.
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import nextEnv from '@next/env';
import Papa from 'papaparse';
import { DATABASES } from '@/e2e/servers/databases';
import { listen } from '@/e2e/servers/listen';
import { runEval } from '@/lib/cli/eval/run-eval';
import { exit, terminal } from '@/scripts/terminal';
import { customers, expenses, invoices, sales, tickets } from './company';
import { QUESTIONS } from './questions';

const PAGE_ROWS = 20;

function startDesk() {
  const parameters = [{ name: 'page', in: 'query', schema: { type: 'integer' } }];
  const get = { operationId: 'listTickets', summary: 'List support tickets', parameters };
  return listen(({ url }, response) => {
    const { pathname, searchParams } = new URL(url, 'http://desk');
    const start = (Number(searchParams.get('page') ?? 1) - 1) * PAGE_ROWS;
    const body =
      pathname === '/tickets'
        ? tickets.slice(start, start + PAGE_ROWS)
        : { openapi: '3.1.0', paths: { '/tickets': { get } } };
    response.writeHead(200, { 'x-total-count': tickets.length }).end(JSON.stringify(body));
  });
}

async function startBilling() {
  const database = await DATABASES.postgres();
  await database.run(`CREATE TYPE invoice_status AS ENUM ('draft', 'paid', 'overdue');
    CREATE TABLE customers (id int PRIMARY KEY, name text, city text);
    COMMENT ON COLUMN customers.city IS 'In English';
    CREATE TABLE invoices (id int PRIMARY KEY, customer_id int REFERENCES customers, issued_on date, status invoice_status, total numeric(12,2))`);
  for (const [table, rows] of Object.entries({ customers, invoices })) {
    await database.run(
      `INSERT INTO ${table} SELECT * FROM json_populate_recordset(NULL::${table}, '${JSON.stringify(rows)}'); ANALYZE`,
    );
  }
  return database;
}

nextEnv.loadEnvConfig(process.cwd(), true);
const [folder, desk, billing] = await Promise.all([
  mkdtemp(join(tmpdir(), 'data-eval-')),
  startDesk(),
  startBilling(),
]);
const files = {
  'sales.csv': Papa.unparse(sales),
  '报销.csv': Papa.unparse(expenses),
  'cases.yaml': JSON.stringify(Object.values(QUESTIONS).flat()),
};
for (const [name, text] of Object.entries(files)) await writeFile(join(folder, name), text);
process.env.TOOLS_CONFIG = JSON.stringify({
  openapi: {
    desk: { spec: `${desk.url}/spec`, baseUrl: desk.url, description: 'Support tickets (工单).' },
  },
  databases: {
    billing: { url: billing.url, description: 'Customers (客户) and invoices (发票).' },
  },
});

const code = await runEval([join(folder, 'cases.yaml'), ...process.argv.slice(2)], terminal);
await Promise.all([desk.close(), billing.stop(), rm(folder, { recursive: true })]);
exit(code);
