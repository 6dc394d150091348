import { wcagContrast } from 'culori';
import { expect, test, vi } from 'vitest';
import { folderWith } from '@/e2e/support/deploy-tools';
import { parseConfig } from './config';

async function brandWith(environment) {
  vi.resetModules();
  for (const [name, value] of Object.entries(environment)) vi.stubEnv(name, value);
  return (await import('./read-brand')).readBrand();
}

test.each([
  ['e60012', true],
  ['c2185b', true],
  ['ff5000', true],
  ['ffcc00', false],
  ['0f766e', false],
  ['00f', false],
  ['fff', false],
])('the accent %s is readable in both themes, and kept off fields: %s', async (colour, isRed) => {
  const { colours } = await brandWith({ ACCENT_COLOR: colour });
  expect(wcagContrast(colours['--accent-light'], '#fff')).toBeGreaterThan(4.5);
  expect(wcagContrast(colours['--accent-dark'], '#15161b')).toBeGreaterThan(4.5);
  expect(Object.values(colours).join()).not.toMatch(/light-dark|from|none|NaN/);
  expect('--signal' in colours).toBe(isRed);
});

test.each([
  ['{Acme} desk', '{Acme} desk'],
  ['{"en": "Hi", "zh": "你好"}', { en: 'Hi', zh: '你好' }],
])('APP_HEADLINE=%s', async (APP_HEADLINE, headline) => {
  expect(await brandWith({ APP_HEADLINE })).toMatchObject({ headline });
});

test('a logo is a picture beside the configuration', () => {
  const INFLY_CHAT_DIR = folderWith({ 'logo.SVG': '<svg/>', '.env': '' });
  const parse = (APP_LOGO) => () => parseConfig({ INFLY_CHAT_DIR, APP_LOGO });
  expect(parse('logo.SVG')().logo.type).toBe('image/svg+xml');
  expect(parse('gone.png')).toThrow(/APP_LOGO names a file/);
  expect(parse('.env')).toThrow(/APP_LOGO must be/);
  expect(parse('https://example.test/logo.png')).toThrow(/not a URL/);
});

test('a headline in one language of two is refused', () => {
  expect(() => parseConfig({ APP_HEADLINE: '{"en": "Hi"}' })).toThrow(/APP_HEADLINE must be/);
});
