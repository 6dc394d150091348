import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:net';
import { awaitsAccessRule, parseConfig } from '@/lib/server/config/config';
import { listModels } from '@/lib/server/models/catalogue';

/** Next would answer a port that is taken with a stack trace. */
async function checkAddress(port: string, host: string) {
  if (!/^[1-9]\d*$/.test(port) || Number(port) > 65_535) {
    throw new Error(`The port must be a number from 1 to 65535, not "${port}".`);
  }
  const probe = createServer().listen(Number(port), host);
  await once(probe, 'listening').catch(({ code }) => {
    throw new Error(
      code === 'EADDRINUSE'
        ? `Port ${port} is in use. Choose another with --port.`
        : `Can't listen on ${host}:${port} (${code}). Check --host and --port.`,
    );
  });
  await once(probe.close(), 'close');
}

/** Starts the built app, closed with a new code if it would otherwise serve nobody. */
export async function serve(port: string, host: string, server: URL) {
  const config = parseConfig(process.env);
  await checkAddress(port, host);

  const [{ id, demo }] = listModels(config);
  console.log(`${config.APP_NAME}, with ${demo ? 'the scripted demo model' : id}`);
  if (awaitsAccessRule(config)) {
    process.env.ACCESS_CODE = randomBytes(9).toString('hex');
    console.log(`Access code: ${process.env.ACCESS_CODE}`);
    console.log('It lasts until the server stops. Set ACCESS_CODE to keep one.');
  }
  if (config.OIDC_ISSUER) console.log(`People sign in at ${config.OIDC_ISSUER}`);
  console.log();

  // Next's server changes to its own folder.
  process.env.INFLY_CHAT_DIR ||= process.cwd();
  Object.assign(process.env, { PORT: port, HOSTNAME: host });
  await import(server.href);
}
