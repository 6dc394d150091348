import { readUIMessageStream } from 'ai';
import { afterEach, beforeAll, expect, test, vi } from 'vitest';
import { question } from '@/e2e/support/visitor';
import { STORY_PROMPTS } from '@/lib/core/i18n/messages/starters';
import { planTurn } from '@/lib/server/turn/plan-turn';
import { runTurn } from '@/lib/server/turn/run-turn';
import { Turn } from '@/lib/server/turn/running/turn';

// The script's pauses are only for show.
vi.mock('node:timers/promises', async (original) => {
  const timers = await original();
  const setTimeout = async (ms, ...rest) => ms > 300 && timers.setTimeout(ms, ...rest);
  return { ...timers, setTimeout };
});

beforeAll(() => {
  process.env.SAMPLE_COMPANY = 'true';
});
afterEach(() => vi.useRealTimers());

/** A new visitor's conversation, as a stock client holds it. */
function chat(request = {}) {
  const messages = [];
  let visitor = crypto.randomUUID();
  async function play(message) {
    const turn = new Turn(visitor);
    const events = [];
    turn.listen({ event: (event) => events.push(event), end() {} });
    const posted = { messages: message ? [...messages, message] : messages, ...request };
    await runTurn(turn, await planTurn(JSON.parse(JSON.stringify(posted)), { visitor: visitor }));
    for await (message of readUIMessageStream({ message, stream: ReadableStream.from(events) }));
    messages.push(message);
    const calls = message.parts.filter(({ toolCallId }) => toolCallId);
    const tools = calls.map(({ type, toolName }) => toolName ?? type.replace('tool-', ''));
    const rows = calls[tools.indexOf('query_data')]?.output.rows;
    return { calls, tools, rows, text: message.parts.findLast(({ text }) => text)?.text };
  }
  return {
    ask(text) {
      messages.push({ ...question(text), id: String(messages.length) });
      return play();
    },
    decide(approved, edits) {
      const message = messages.pop();
      const call = message.parts.find(({ state }) => state === 'approval-requested');
      call.state = 'approval-responded';
      call.approval.approved = approved;
      Object.assign(call.input, edits);
      return play(message);
    },
    reachAnotherInstance() {
      visitor = crypto.randomUUID();
    },
  };
}

test.each(['en', 'zh'])(
  'every prompt is answered from its query, and offers others (%s)',
  async (locale) => {
    const { ask, decide } = chat({ locale });
    const prompts = Object.values(STORY_PROMPTS).map((prompt) => prompt[locale]);
    for (const [index, prompt] of [...prompts, prompts[0]].entries()) {
      let reply = await ask(prompt);
      if (reply.calls.at(-1).approval) reply = await decide(true);
      const { calls, tools, rows, text } = reply;
      if (index === 0)
        expect(tools).toEqual(['search_tools', 'sample_list_orders', 'query_data', 'create_chart']);
      expect(new Set(calls.map(({ state }) => state))).toEqual(new Set(['output-available']));
      expect(text).toMatch(locale === 'en' ? 'Sample data' : '示例数据');

      const figures = text.match(/(?<=¥)[\d,.]*\d|[\d.]+(?=%)/g) ?? [];
      for (const figure of figures)
        expect(rows.flat().map(Number)).toContain(Number(figure.replaceAll(',', '')));
      for (const chip of text.match(/(?<=- \[).+(?=\]\(#ask)/g)) expect(prompts).toContain(chip);
    }
  },
);

test('the story is in the numbers on any day', async () => {
  vi.useFakeTimers({ toFake: ['Date', 'Intl'] });
  // A zone's formatter keeps the clock that it was made with, so this zone is used nowhere else.
  const rowsOf = async (scene) =>
    (await chat({ timeZone: 'Asia/Shanghai' }).ask(STORY_PROMPTS[scene].en)).rows;
  for (let month = 0; month < 15; month += 5) {
    vi.setSystemTime(Date.UTC(2027, month, [1, 15, 31][month % 3]));
    const revenue = await rowsOf('revenue');
    expect(revenue).toHaveLength(6);
    expect(revenue[5][1] / revenue[0][1]).toBeGreaterThan(1.05);
    expect(revenue[5][2] / revenue[4][2]).toBeGreaterThan(1.3);
    expect((await rowsOf('cause'))[0].slice(0, 2)).toEqual(['South', 'Penny Express']);
    expect((await rowsOf('customers'))[0].at(-1)).toBe('South');
  }
});

test('an edited refund is quoted and shows in later queries, even on another instance', async () => {
  const { ask, decide, reachAnotherInstance } = chat();
  const [[order]] = (await ask(STORY_PROMPTS.refund.en)).rows;
  reachAnotherInstance();
  expect((await decide(true, { amount: 1234.5 })).text).toContain('your changes. **¥1,234.50**');
  reachAnotherInstance();
  expect((await ask(STORY_PROMPTS.latest.en)).text).toContain('You approved **¥1,234.50**');
  expect((await ask(STORY_PROMPTS.refund.en)).rows.flat()).not.toContain(order);
});

test.each([
  [false, {}, 'You declined'],
  [true, { amount: 1e6 }, 'didn’t work'],
])('a refund that does not happen is not claimed (%#)', async (approved, edits, words) => {
  const { ask, decide } = chat();
  const { rows } = await ask(STORY_PROMPTS.refund.en);
  const { text } = await decide(approved, edits);
  expect(text).toContain(words);
  expect(text).not.toContain('¥');
  expect((await ask(STORY_PROMPTS.refund.en)).rows).toEqual(rows);
});

test.each([
  ['cause', 'sample_list_orders'],
  ['cause', 'create_chart'],
  ['refund', 'sample_refund_order'],
])('the %s scene says that %s is switched off', async (scene, tool) => {
  const { ask } = chat({ settings: { disabledTools: [tool] } });
  const { text, tools } = await ask(STORY_PROMPTS[scene].en);
  expect(text).toContain(`needs the \`${tool}\` tool`);
  expect(tools).not.toContain(tool);
});
