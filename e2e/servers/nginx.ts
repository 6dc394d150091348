import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { findServer, serverEnvironment } from '../../scripts/find-server.js';
import { freePort } from './listen';
import { startProgram } from './start-program';

/** A real nginx in front of `upstream`, with buffering left on and compression added. */
export async function startNginx(upstream, port) {
  port ??= await freePort();
  const folder = await mkdtemp(join(tmpdir(), 'infly-nginx-'));
  const temporary = ['client_body', 'proxy', 'fastcgi', 'uwsgi', 'scgi'].map(
    (kind) => `${kind}_temp_path ${folder}/${kind};`,
  );
  await writeFile(
    join(folder, 'nginx.conf'),
    `daemon off; master_process off; pid ${folder}/pid; error_log stderr info; events {}
    http {
      access_log off; gzip on; ${temporary.join(' ')}
      server {
        listen 127.0.0.1:${port};
        client_max_body_size 96m;
        location / {
          proxy_pass ${upstream};
          proxy_set_header Host $http_host;
          proxy_set_header X-Forwarded-For $proxy_add_x_forwarded_for;
          proxy_set_header X-Forwarded-Proto $scheme;
        }
      }
    }`,
  );
  const args = ['-p', folder, '-c', 'nginx.conf', '-e', 'stderr'];
  const nginx = await startProgram(
    findServer('nginx'),
    args,
    { env: serverEnvironment() },
    /nginx\/\d/,
  );
  return {
    port,
    url: `http://127.0.0.1:${port}`,
    async stop() {
      await nginx.stop();
      await rm(folder, { recursive: true, force: true });
    },
  };
}
