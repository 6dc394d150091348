import { bindParameters } from '@/lib/core/data/bind-parameters';
import 'server-only';
import pg from 'pg';
import { dataError } from '@/lib/core/errors/data';
import { asLibpqReads } from '@/lib/server/database/postgres-url';
import { type ColumnKind, type Dialect, groupColumns } from './dialect';

const KINDS: Record<number, ColumnKind> = {
  ...{ 16: 'boolean', 20: 'integer', 21: 'integer', 23: 'integer', 26: 'integer' },
  ...{
    700: 'float',
    701: 'float',
    790: 'money',
    1700: 'decimal',
    1082: 'date',
    1114: 'timestamp',
    1184: 'instant',
  },
} as const;

/** Any account may call these, and a rollback doesn't undo them. The last few would run one from a string. */
const OUTLASTS_ROLLBACK =
  /\b(pg_(terminate|cancel)_backend|pg_logical_emit_message|dblink\w*|query_to_xml\w*|ts_(stat|rewrite)|crosstab\d?|connectby)\b|\bu&"/i;

/** `SET ROLE` reaches every role that the account is a member of, so those count too. */
const POWERS = `
  SELECT CASE WHEN rolsuper THEN 'superuser' WHEN rolreplication THEN 'replication' ELSE rolname END
  FROM pg_roles WHERE pg_has_role(session_user, oid, 'MEMBER') AND (rolsuper OR rolreplication OR rolname IN
    ('pg_read_server_files', 'pg_write_server_files', 'pg_execute_server_program', 'pg_signal_backend'))
  UNION SELECT proname::text FROM pg_proc, pg_roles
  WHERE proname IN ('pg_read_file', 'pg_read_binary_file', 'pg_ls_dir', 'lo_import', 'lo_export', 'pg_reload_conf', 'pg_file_write')
    AND prolang <> 14 AND NOT rolsuper AND pg_has_role(session_user, pg_roles.oid, 'MEMBER')
    AND has_function_privilege(pg_roles.oid, pg_proc.oid, 'EXECUTE')`;

const COLUMNS = `
  WITH keys AS (
    SELECT conrelid, key.own, string_agg(DISTINCT CASE contype WHEN 'p' THEN 'primary key'
      ELSE 'references ' || confrelid::regclass || '.' || quote_ident(theirs.attname) END, ', ') AS note
    FROM pg_constraint CROSS JOIN unnest(conkey, confkey) AS key(own, other)
      LEFT JOIN pg_attribute theirs ON theirs.attrelid = confrelid AND theirs.attnum = key.other
    WHERE contype IN ('p', 'f') GROUP BY 1, 2
  ), choices AS (
    SELECT enumtypid, string_agg(quote_literal(enumlabel), ' | ' ORDER BY enumsortorder) AS note FROM pg_enum GROUP BY 1
  )
  SELECT c.oid::regclass::text, CASE WHEN relkind IN ('r', 'm') THEN reltuples END, about.description,
    quote_ident(attname), format_type(atttypid, atttypmod), keys.note, choices.note, remark.description
  FROM pg_class c JOIN pg_namespace n ON n.oid = relnamespace
    JOIN pg_attribute ON attrelid = c.oid AND attnum > 0 AND NOT attisdropped
    LEFT JOIN pg_description about ON (about.objoid, about.classoid, about.objsubid) = (c.oid, c.tableoid, 0)
    LEFT JOIN pg_description remark ON (remark.objoid, remark.classoid, remark.objsubid) = (c.oid, c.tableoid, attnum)
    LEFT JOIN keys ON conrelid = c.oid AND own = attnum
    LEFT JOIN choices ON enumtypid = atttypid
  WHERE relkind IN ('r', 'p', 'v', 'm', 'f') AND NOT relispartition AND nspname !~ '^(pg_|information_schema$)'
    AND has_schema_privilege(n.oid, 'USAGE') AND has_column_privilege(c.oid, attnum, 'SELECT')
  ORDER BY relname, c.oid, attnum`;

const CONNECT_MS = 8000;

async function connect(url: string) {
  const client = new pg.Client({
    connectionString: await asLibpqReads(url, CONNECT_MS),
    connectionTimeoutMillis: CONNECT_MS,
    application_name: 'infly-chat',
    types: { getTypeParser: () => (text: string) => text } as pg.CustomTypesConfig,
  });
  // With no listener, a lost connection would end the process. The query reports it.
  client.on('error', () => {});
  await client.connect();
  return client;
}

export const postgres: Dialect = {
  name: 'PostgreSQL',

  safeAccount: (database) =>
    `CREATE ROLE chat_reader LOGIN PASSWORD '…'; GRANT CONNECT ON DATABASE ${pg.escapeIdentifier(database)} TO chat_reader; GRANT USAGE ON SCHEMA public TO chat_reader; GRANT SELECT ON ALL TABLES IN SCHEMA public TO chat_reader;`,

  async open(url, { timeZone, seconds }) {
    const client = await connect(url);
    const read = async (text: string) => (await client.query({ text, rowMode: 'array' })).rows;
    let process: unknown;
    let isRunning = false;
    try {
      // After its first query, nothing can make a transaction writable again.
      await client.query(`BEGIN READ ONLY; SET LOCAL statement_timeout = ${seconds * 1000};
        SET LOCAL DateStyle = ISO; SET LOCAL extra_float_digits = 3`);
      const zone = `SELECT pg_backend_pid(), set_config('TimeZone', ${pg.escapeLiteral(timeZone)}, true)`;
      process = (await read(zone))[0]?.[0];
    } catch (error) {
      void client.end();
      throw error;
    }

    return {
      findPowers: async () => (await read(POWERS)).flat(),
      listTables: async () => groupColumns(await read(COLUMNS)),

      query(statement, maxRows, sink, named) {
        const { sql, values } = bindParameters(statement, named);
        const forbidden = sql.match(OUTLASTS_ROLLBACK)?.[0];
        if (forbidden)
          throw dataError('sql-not-a-query', { detail: `${forbidden} is not allowed.` });
        // As a subquery it can only be a query, and the extended protocol takes only one statement.
        const text = `SELECT * FROM (\n${sql}\n) AS result LIMIT ${maxRows}`;
        const query = new pg.Query({
          text,
          values,
          rowMode: 'array',
          queryMode: 'extended',
        } as pg.QueryConfig);
        isRunning = true;
        return new Promise<void>((resolve, reject) => {
          let hasBegun = false;
          const begin = ({ fields }: pg.ResultBuilder) => {
            hasBegun = true;
            sink.begin(
              fields.map(({ name, dataTypeID }) => ({ name, kind: KINDS[dataTypeID] ?? 'text' })),
            );
          };
          query.on('row', (row, result) => {
            if (!hasBegun) begin(result as pg.ResultBuilder);
            if (!sink.add(row)) resolve();
          });
          query.on('error', reject).on('end', (result) => {
            if (!hasBegun) begin(result);
            isRunning = false;
            resolve();
          });
          client.query(query.on('error', () => (isRunning = false)));
        });
      },

      async cancel() {
        const other = await connect(url);
        await other.query('SELECT pg_cancel_backend($1)', [process]).finally(() => other.end());
      },

      async close() {
        // Behind a pooler the connection lives on, and a session's lock with it.
        if (!isRunning)
          await client.query('ROLLBACK; SELECT pg_advisory_unlock_all()').catch(() => {});
        await client.end().catch(() => {});
      },
    };
  },
};
