#!/usr/bin/env node
import { randomBytes } from 'node:crypto';
import { parseArgs } from 'node:util';
import nextEnv from '@next/env';
import { ConfigError, parseConfig, reachesOutside } from '@/lib/config/config';

const HELP = `Usage: infly-chat [--port <number>] [--host <address>]
       infly-chat doctor

Starts Infly Chat, with .env and tools.config.json from the current folder.

  -p, --port <number>   The port to listen on (default: PORT, or 3000)
  --host <address>      The address to listen on (default: 127.0.0.1; 0.0.0.0 for every network)
  -h, --help            Show this text
  doctor                Check the key, the model and each tool source, then exit

Without INF_OPENAPI_API_KEY, a scripted demo model answers. With a key or a tool
source and no ACCESS_CODE, a code is made for this run and printed.`;

function fail(message: string): never {
  console.error(message);
  process.exit(2);
}

function readArguments() {
  try {
    return parseArgs({
      allowPositionals: true,
      options: {
        port: { type: 'string', short: 'p' },
        host: { type: 'string', default: '127.0.0.1' },
        help: { type: 'boolean', short: 'h' },
      },
    });
  } catch (error) {
    fail(`${(error as Error).message.split('. ')[0]}. See infly-chat --help.`);
  }
}

function closeWithCode() {
  try {
    const config = parseConfig(process.env);
    if (!reachesOutside(config) || config.ACCESS_CODE || config.PUBLIC_ACCESS) return;
  } catch (error) {
    if (error instanceof ConfigError) fail(error.message);
    throw error;
  }
  process.env.ACCESS_CODE = randomBytes(9).toString('hex');
  console.log(`Access code: ${process.env.ACCESS_CODE}`);
  console.log('It lasts until the server stops. Set ACCESS_CODE to keep one.\n');
}

async function examine() {
  // Loaded only here: it brings parts of Next that must not start before Next's own server.
  const { runDoctor } = await import('@/lib/doctor/run-doctor');
  process.exit((await runDoctor(console.log)) ? 0 : 1);
}

async function serve(port: string, host: string) {
  if (!/^[1-9]\d*$/.test(port) || Number(port) > 65_535) {
    fail(`The port must be a number from 1 to 65535, not "${port}".`);
  }
  closeWithCode();
  // Next's server changes to its own folder, and takes an empty address to mean every network.
  process.env.INFLY_CHAT_DIR ||= process.cwd();
  Object.assign(process.env, { PORT: port, HOSTNAME: host || '127.0.0.1' });
  await import(new URL('app/server.js', import.meta.url).href);
}

const { values, positionals } = readArguments();
const command = positionals.join(' ');
nextEnv.loadEnvConfig(process.cwd());

if (values.help) console.log(HELP);
else if (command === 'doctor') await examine();
else if (command) fail(`Unknown command "${command}". See infly-chat --help.`);
else await serve(values.port ?? (process.env.PORT || '3000'), values.host);
