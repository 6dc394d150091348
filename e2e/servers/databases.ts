import { createConnection } from 'mysql2/promise';
import pg from 'pg';
import { startMariaDb } from './mariadb';
import { startPostgres } from './postgres';

export const PASSWORD = 'r3ader/p@ss-9f2c';
const login = `reader:${encodeURIComponent(PASSWORD)}`;

/**
 * Each starts a real server. `run` is its administrator's connection. `url` is for an account that may
 * read and write tables, so that only the product stands between a query and a write.
 */
export const DATABASES = {
  async postgres() {
    const server = await startPostgres();
    const client = await new pg.Client(server.url).connect();
    const run = async (text) => [await client.query({ text, rowMode: 'array' })].flat().at(-1).rows;
    await run(
      `CREATE ROLE reader LOGIN PASSWORD '${PASSWORD}'; GRANT pg_read_all_data, pg_write_all_data TO reader`,
    );
    return {
      run,
      adminUrl: server.url,
      url: server.url.replace('infly', login),
      stop: () => client.end().then(server.stop),
    };
  },
  async mysql() {
    const server = await startMariaDb();
    const client = await createConnection({
      uri: server.url,
      multipleStatements: true,
      rowsAsArray: true,
    });
    const run = async (text) => (await client.query(text))[0];
    await run(
      `CREATE DATABASE shop; USE shop; CREATE USER reader@localhost IDENTIFIED BY '${PASSWORD}'; GRANT ALL ON shop.* TO reader@localhost`,
    );
    const adminUrl = `${server.url}shop`;
    return {
      run,
      adminUrl,
      url: adminUrl.replace('root', login),
      stop: () => client.end().then(server.stop),
    };
  },
};
