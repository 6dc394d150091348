import { expect, test, vi } from 'vitest';
import { checkHost } from './check-origin';

const check = (host) => () => checkHost(new Headers({ host }));

test('the development server answers only to loopback names', () => {
  vi.stubEnv('NODE_ENV', 'development');
  for (const host of ['localhost:3000', '127.0.0.1:3000', '[::1]:3000']) {
    expect(check(host)).not.toThrow();
  }
  for (const host of ['chat.example.test', 'localhost.example.test:3000', '192.168.1.5:3000']) {
    expect(check(host)).toThrow(/only on localhost/);
  }
});
