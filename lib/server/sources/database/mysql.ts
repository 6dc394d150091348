import { bindParameters } from '@/lib/core/data/bind-parameters';
import { quoteText } from '@/lib/core/data/quote-sql';
import 'server-only';
import { unescape as unescapeQuery } from 'node:querystring';
import { type ConnectionOptions, createConnection, type FieldPacket } from 'mysql2';
import { Temporal } from 'temporal-polyfill';
import { dataError } from '@/lib/core/errors/data';
import { type ColumnKind, type Dialect, groupColumns } from './dialect';

const KINDS: Record<number, ColumnKind> = {
  ...{
    1: 'integer',
    2: 'integer',
    3: 'integer',
    8: 'integer',
    9: 'integer',
    13: 'integer',
    16: 'integer',
  },
  ...{
    0: 'decimal',
    246: 'decimal',
    4: 'float',
    5: 'float',
    10: 'date',
    12: 'timestamp',
    7: 'instant',
  },
} as const;
const BIT = 16;

const POWERS =
  /\b(ALL PRIVILEGES|SUPER|FILE|PROCESS|SHUTDOWN|RELOAD|CONNECTION[ _]ADMIN|SYSTEM_VARIABLES_ADMIN)\b/g;

const COLUMNS = `
  SELECT TABLE_NAME, COLUMN_NAME, COLUMN_TYPE, IF(COLUMN_KEY = 'PRI', 'primary key', ''), COLUMN_COMMENT
  FROM information_schema.COLUMNS WHERE TABLE_SCHEMA = DATABASE() ORDER BY TABLE_NAME, ORDINAL_POSITION`;
const TABLES = `SELECT TABLE_NAME, TABLE_ROWS, TABLE_COMMENT FROM information_schema.TABLES WHERE TABLE_SCHEMA = DATABASE()`;
const KEYS = `
  SELECT CONCAT(TABLE_NAME, '.', COLUMN_NAME), CONCAT('references ', REFERENCED_TABLE_NAME, '.', REFERENCED_COLUMN_NAME)
  FROM information_schema.KEY_COLUMN_USAGE WHERE TABLE_SCHEMA = DATABASE() AND REFERENCED_TABLE_NAME IS NOT NULL`;

const quoted = (name: string) =>
  /^[\p{L}_][\p{L}\d_]*$/u.test(name) ? name : `\`${name.replaceAll('`', '``')}\``;

/** Of the URL's options only that for TLS is read, as others could allow several statements. */
async function connect(address: string) {
  const { hostname, port, username, password, pathname, searchParams } = new URL(address);
  const [, tls = 'disabled'] =
    [...searchParams].find(([name]) => /^ssl([-_]?mode|accept)?$/i.test(name)) ?? [];
  const options: ConnectionOptions = {
    host: hostname.replace(/^\[|\]$/g, ''),
    port: Number(port || 3306),
    user: decodeURIComponent(username),
    password: unescapeQuery(password),
    database: decodeURIComponent(pathname.slice(1)),
    ssl: /^(disabled?|false|preferred)$/i.test(tls)
      ? undefined
      : {
          rejectUnauthorized: !/^required?$/i.test(tls),
          verifyIdentity: !/^required?$/i.test(tls),
        },
    flags: ['-LOCAL_FILES'],
    connectTimeout: 8000,
    rowsAsArray: true,
    dateStrings: true,
    jsonStrings: true,
    supportBigNumbers: true,
    bigNumberStrings: true,
  };
  const connection = createConnection(options).on('error', () => {});
  await connection.promise().connect();
  return connection;
}

/** The server cut a list or a recursion short, and went on as if it hadn't. */
const SHORTENED = [1260, 1931];

/** A server may lack the table of zones. It then gets today's offset, which is right all year only where clocks never change. */
async function setZone(read: (sql: string) => Promise<unknown>, timeZone: string) {
  const now = Temporal.Now.zonedDateTimeISO(timeZone);
  const set = (zone: string) =>
    read(`SET time_zone = ${quoteText(zone)}`).then(
      () => true,
      () => false,
    );
  const changes = now.getTimeZoneTransition('next') !== null;
  if (changes && (await set(timeZone))) return { offset: '', isExact: true };
  if (await set(now.offset)) return { offset: now.offset, isExact: !changes };
  await read("SET time_zone = '+00:00'");
  return { offset: '+00:00', isExact: false };
}

export const mysql: Dialect = {
  name: 'MySQL',

  safeAccount: (database) =>
    `CREATE USER chat_reader IDENTIFIED BY '…'; GRANT SELECT, SHOW VIEW ON ${quoted(database)}.* TO chat_reader;`,

  async open(url, { timeZone, seconds }) {
    const connection = await connect(url);
    const read = async (sql: string) =>
      (await connection.promise().query(sql))[0] as (string | null)[][];
    let zone: Awaited<ReturnType<typeof setZone>>;
    let isRunning = false;
    try {
      // MariaDB's name for the limit, and then MySQL's.
      await read(`SET max_statement_time = ${seconds}`).catch(() =>
        read(`SET max_execution_time = ${seconds * 1000}`),
      );
      zone = await setZone(read, timeZone);
      await read('SET SESSION TRANSACTION READ ONLY');
      await read('START TRANSACTION READ ONLY');
    } catch (error) {
      connection.destroy();
      throw error;
    }

    return {
      async findPowers() {
        const grants = (await read('SHOW GRANTS')).map(
          ([grant]) => String(grant).match(/^GRANT (.*?) ON \*\.\*/)?.[1],
        );
        return [...new Set(grants.join().match(POWERS))];
      },

      async listTables() {
        const tables = new Map((await read(TABLES)).map(([name, ...facts]) => [name, facts]));
        const keys = new Map((await read(KEYS)) as [string, string][]);
        return groupColumns(
          (await read(COLUMNS)).map(([table, column, type = '', key = '', comment = '']) => [
            quoted(String(table)),
            ...(tables.get(table) ?? [null, null]),
            quoted(String(column)),
            String(type),
            key,
            keys.get(`${table}.${column}`) ?? null,
            comment,
          ]),
        );
      },

      async query(given, maxRows, sink, named) {
        const { sql, values } = bindParameters(given, named, () => '?');
        // The server runs what such a comment holds.
        if (/\/\*M?!/.test(sql)) throw dataError('sql-not-a-query');
        // Preparing takes only one statement, and tells whether it gives rows: INTO and UPDATE give none.
        const { statement } = Object(await connection.promise().prepare(sql));
        if (statement.columns.length === 0) throw dataError('sql-not-a-query');
        await read(`SET sql_select_limit = ${maxRows}`);
        isRunning = true;
        const { offset, isExact } = zone;
        if (!isExact && /date|time|day|week|month|year|hour|now|\d{4}-\d\d/i.test(sql)) {
          sink.notes.push({
            en: `The database doesn’t know the zone ${timeZone}, so it took days and hours at UTC${offset} all year.`,
            zh: `数据库不识别时区 ${timeZone}，因此全年都按 UTC${offset} 计算日期和小时。`,
          });
        }
        await new Promise<void>((resolve, reject) => {
          let types: number[] = [];
          const asText = (value: unknown, at: number) => {
            if (value === null) return null;
            if (typeof value !== 'object')
              return types[at] === 7 ? `${value}${offset}` : String(value);
            if (!Buffer.isBuffer(value)) return JSON.stringify(value);
            const hex = `0x${value.toString('hex')}`;
            return types[at] === BIT ? String(BigInt(hex)) : hex;
          };
          (values.length > 0 ? connection.execute(sql, values) : connection.query(sql))
            .on('fields', (fields: FieldPacket[] = []) => {
              types = fields.map(({ columnType = -1 }) => columnType);
              sink.begin(
                fields.map(({ name, columnType = -1 }) => ({
                  name,
                  kind: KINDS[columnType] ?? 'text',
                })),
              );
            })
            .on(
              'result',
              (row: unknown) => Array.isArray(row) && (sink.add(row.map(asText)) || resolve()),
            )
            .on('error', reject)
            .on('end', () => {
              isRunning = false;
              resolve();
            });
          connection.once('error', reject);
        });
        const warnings = isRunning ? [] : await read('SHOW WARNINGS');
        sink.shortened =
          warnings.find(([, code]) => SHORTENED.includes(Number(code)))?.[2] ?? undefined;
      },

      async cancel() {
        const other = await connect(url);
        await other
          .promise()
          .query(`KILL QUERY ${connection.threadId}`)
          .finally(() => other.end());
      },

      async close() {
        // A connection that ends is rolled back too.
        if (isRunning) return connection.destroy();
        await read('ROLLBACK').catch(() => {});
        connection.end(() => {});
      },
    };
  },
};
