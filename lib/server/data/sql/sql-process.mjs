// The child process that runs SQL. Plain JavaScript, because it is started as it is, and not bundled.
import {
  DuckDBInstance,
  DuckDBTypeId,
  JsonDuckDBValueConverter,
  StatementType,
} from '@duckdb/node-api';

const OPEN_DATABASES = 3;

const SETTINGS = {
  autoinstall_known_extensions: 'false',
  autoload_known_extensions: 'false',
  allow_community_extensions: 'false',
  temp_directory: '',
  enable_external_access: 'false',
  memory_limit: '768MB',
  threads: '2',
};
const LOCK = `SET disabled_filesystems = 'LocalFileSystem';
  SET allowed_configs = ['TimeZone'];
  SET lock_configuration = true`;

/** One for each visitor, least recently used first. `keys` says what each table's name holds. */
const databases = new Map();

async function open(owner) {
  let database = databases.get(owner);
  if (!database) {
    const instance = await DuckDBInstance.create(':memory:', SETTINGS);
    database = { instance, connection: await instance.connect(), keys: new Map() };
    await database.connection.run(LOCK);
  }
  databases.delete(owner);
  databases.set(owner, database);
  for (const [oldest, { instance, connection }] of [...databases].slice(0, -OPEN_DATABASES)) {
    connection.closeSync();
    instance.closeSync();
    databases.delete(oldest);
  }
  return database;
}

const quote = (name) => `"${name.replaceAll('"', '""')}"`;

const commands = {
  /** Drops what another conversation or branch left, and names the tables that have to be loaded. */
  async prepare({ connection, keys }, { wanted }) {
    for (const [name, key] of keys) {
      if (wanted[name] === key) continue;
      await connection.run(`DROP TABLE ${quote(name)}`);
      keys.delete(name);
    }
    return { missing: Object.keys(wanted).filter((name) => !keys.has(name)) };
  },

  /** Each column comes as one JSON list, as the database can read no file. */
  async load({ connection, keys }, { name, key, columns, cells }) {
    const selected = columns.map(
      (_, index) => `unnest(from_json($${index + 1}::VARCHAR, '["VARCHAR"]')) AS c${index}`,
    );
    const typed = columns.map(({ name, sqlType }, index) => {
      const value = sqlType === 'VARCHAR' ? `c${index}` : `nullif(c${index}, '')::${sqlType}`;
      return `${value} AS ${quote(name)}`;
    });
    await connection.run(
      `CREATE TABLE ${quote(name)} AS SELECT ${typed} FROM (SELECT ${selected})`,
      cells.map((bytes) => Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length).toString()),
    );
    keys.set(name, key);
    return {};
  },

  async query({ connection }, { sql, timeZone, maxRows, maxCharacters }) {
    const statements = await connection.extractStatements(sql);
    if (statements.count !== 1) return { refusal: 'not-a-query' };
    await connection.run(
      `SET TimeZone = '${timeZone.replaceAll("'", '')}'; BEGIN TRANSACTION READ ONLY`,
    );
    let statement;
    try {
      statement = await statements.prepare(0);
      // PIVOT counts as several statements.
      if (![StatementType.SELECT, StatementType.MULTI].includes(statement.statementType)) {
        return { refusal: 'not-a-query' };
      }
      return await readResult(await statement.stream(), timeZone, maxRows, maxCharacters);
    } finally {
      statement?.destroySync();
      await connection.run('ROLLBACK');
    }
  },
};

async function readResult(result, timeZone, maxRows, maxCharacters) {
  const types = result.columnTypes();
  const readers = types.map((type) => cellReader(type, timeZone));
  const rows = [];
  let characters = 0;
  for await (const chunk of result) {
    for (const values of chunk.getRows()) {
      const row = values.map((value, index) => (value === null ? null : readers[index](value)));
      for (const cell of row) characters += cell?.length ?? 8;
      if (rows.push(row) > maxRows || characters > maxCharacters) return { refusal: 'too-large' };
    }
  }
  const columns = result.deduplicatedColumnNames().map((name, index) => ({
    name,
    ...(types[index].typeId === DuckDBTypeId.VARCHAR && { type: 'text' }),
  }));
  return { grid: { columns, rows } };
}

function cellReader(type, timeZone) {
  if (type.typeId === DuckDBTypeId.TIMESTAMP_TZ) return instantReader(timeZone);
  if (type.typeId === DuckDBTypeId.INTERVAL) return String;
  return (value) => {
    if (typeof value === 'bigint')
      return Number.isSafeInteger(Number(value)) ? Number(value) : String(value);
    const json = JsonDuckDBValueConverter(value, type, JsonDuckDBValueConverter);
    return typeof json === 'object' ? JSON.stringify(json) : json;
  };
}

/** In the visitor's zone, which is the one that the query's dates were taken in. */
function instantReader(timeZone) {
  const format = new Intl.DateTimeFormat('en', { timeZone, timeZoneName: 'longOffset' });
  const offsets = new Map();
  return (value) => {
    if (!value.isFinite) return String(value);
    const ms = Number(value.micros / 1000n);
    const quarter = Math.floor(ms / 900_000);
    if (!offsets.has(quarter))
      offsets.set(quarter, format.format(ms).match(/[+-]\d\d:\d\d/)?.[0] ?? '+00:00');
    const offset = offsets.get(quarter);
    const shift = -Date.parse(`1970-01-01T00:00${offset}`);
    return new Date(ms + shift).toISOString().replace(/(\.000)?Z/, offset);
  };
}

process.on('message', async ({ command, owner, ...request }) => {
  try {
    process.send(await commands[command](await open(owner), request));
  } catch (error) {
    process.send({ error: String(error.message) });
  }
});

// An ordinary exit would wait for a query that may never end.
process.on('disconnect', () => process.kill(process.pid, 'SIGKILL'));
