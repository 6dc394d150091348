import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import fc from 'fast-check';
import { expect, onTestFinished, test } from 'vitest';
import { z } from 'zod';
import { listen } from '@/e2e/servers/listen';
import { deployTools } from '@/e2e/support/deploy-tools';
import { fillIn, formCases } from '@/e2e/support/form-cases';
import { sourceError } from '@/lib/core/errors/source';
import { toEntry } from '@/lib/core/schema/form/entry';
import { readForm } from '@/lib/core/schema/form/read-form';
import { defineTool, tidyInput } from '@/lib/tools/define-tool';

/** An API with a POST for each of these bodies, as the tools `api_op0`, `api_op1`… */
async function serve(bodies) {
  const paths = Object.fromEntries(
    bodies.map((schema, index) => {
      const requestBody = { required: true, content: { 'application/json': { schema } } };
      return [`/${index}`, { post: { operationId: `op${index}`, requestBody } }];
    }),
  );
  const received = [];
  const handle = async (request, response) => {
    if (request.method === 'POST') received.push(await text(request));
    response.writeHead(200, { 'content-type': 'application/json', connection: 'close' });
    response.end(JSON.stringify(request.method === 'GET' ? { openapi: '3.1.0', paths } : {}));
  };
  const server = await listen(handle);
  onTestFinished(server.close);
  const api = { spec: `${server.url}/spec`, baseUrl: server.url };
  const deployed = await deployTools({ openapi: { api } });
  await deployed.overview();
  const specOf = (index) =>
    deployed.listReadyTools().find(({ spec }) => spec.name === `api_op${index}`).spec;
  return { specOf, ...(await approvals(deployed.listReadyTools)), server, handle, received };
}

/** `ask` leaves an approval waiting, and gives the function that approves it with some values. */
async function approvals(listTools) {
  const { readDecisions } = await import('./read-decisions');
  const { applyDecisions } = await import('./apply-decisions');
  const { newApprovalId, approvalOf } = await import('./approval-records');
  const { ToolRunner } = await import('../runner/tool-runner');
  const { ConversationData } = await import('../data/held/conversation-data');
  const { Turn } = await import('../turn/running/turn');

  async function ask(name, proposed, { stored = true } = {}) {
    const id = newApprovalId(proposed);
    if (stored) await approvalOf('visitor', id).ask({ tool: name, proposed });
    return async (input) => {
      const approval = { id, approved: true };
      const part = { type: `tool-${name}`, toolCallId: 'c', state: 'approval-responded' };
      const tools = new Map(listTools().map((tool) => [tool.spec.name, tool]));
      const messages = [{ role: 'assistant', parts: [{ ...part, input, approval }] }];
      const [turn, events] = [new Turn('visitor'), []];
      turn.listen({ event: (event) => events.push(event), end() {} });
      const runner = new ToolRunner(
        { caller: { visitor: 'visitor' }, tools, data: new ConversationData('visitor', 3000) },
        turn,
      );
      await applyDecisions(runner, readDecisions(messages, tools));
      return events;
    };
  }
  return { ask };
}

const withLongIntegersAsText = (json) => JSON.parse(json.replace(/(?<=[:,[])-?\d{17,}/g, '"$&"'));

test('for any schema and any edits, the service gets what the form showed', async () => {
  const cases = fc.sample(formCases, { seed: 12, numRuns: 80 });
  const { specOf, ask, received } = await serve(cases.map(({ schema }) => schema));

  for (const [index, { values }] of cases.entries()) {
    const { name, schema } = specOf(index);
    const [proposed, ...wishes] = fc.sample(values, { seed: index, numRuns: 4 });
    let entry = toEntry(schema, proposed);
    expect(JSON.stringify(readForm(schema, entry).value)).toBe(JSON.stringify(proposed));

    for (const wish of wishes) {
      entry = fillIn(schema, entry, wish);
      const { value, faults } = readForm(schema, entry);
      expect(faults, JSON.stringify({ schema, wish })).toEqual([]);
      await (await ask(name, proposed))(value);
      expect(withLongIntegersAsText(received.pop())).toEqual(wish);
    }
  }
});

test('the form and the server refuse the same values, and the form shows each whole', async () => {
  const cases = fc.sample(formCases, { seed: 13, numRuns: 60 });
  const { specOf, ask } = await serve(cases.map(({ schema }) => schema));
  const verdicts = new Set();

  for (const [index, own] of cases.entries()) {
    const { name, schema } = specOf(index);
    const values = fc.oneof(own.values, ...cases.map(({ values }) => values).slice(0, 4));
    for (const given of fc.sample(values, { seed: index, numRuns: 6 })) {
      const { value, faults } = readForm(schema, toEntry(schema, given));
      expect(value).toEqual(given);
      const refusal = await (await ask(name, null))(value).then(
        () => {},
        ({ code }) => code,
      );
      expect(refusal).toBe(faults.length > 0 ? 'invalid-edit' : undefined);
      verdicts.add(refusal);
    }
  }
  expect(verdicts.size).toBe(2);
});

test('a long integer reaches the service as a number, and digits in a text as text', async () => {
  const ids = { type: 'array', items: { type: 'integer', format: 'int64' } };
  const api = await serve([{ properties: { ids, code: { type: 'string' } } }]);
  const input = { ids: ['9007199254740993', 1], code: '9007199254740993' };
  await (await api.ask('api_op0', input))(input);
  expect(api.received).toEqual(['{"ids":[9007199254740993,1],"code":"9007199254740993"}']);
});

test('while the source is down the approval stays, with the true cause', async () => {
  const api = await serve([{ properties: { amount: { type: 'number' } } }]);
  const approve = await api.ask('api_op0', { amount: 1 });
  const { runningSources } = await import('@/lib/server/sources/running-sources');
  await api.server.close();

  const events = await approve({ amount: 2 });
  expect(events.find(({ type }) => type === 'data-problem').data.problem.code).toBe(
    'source-unreachable',
  );
  expect(events.at(-1).type).toBe('tool-approval-request');

  await runningSources()[0].check();
  await expect(approve({ amount: 2 })).rejects.toThrow(/api is not available.*not be reached/);

  const restarted = createServer(api.handle).listen(api.server.port, '127.0.0.1');
  onTestFinished(() => void restarted.close());
  await once(restarted, 'listening');
  await runningSources()[0].check();
  await approve({ amount: 2 });
  await expect(approve({ amount: 2 })).rejects.toMatchObject({ code: 'approval-decided' });
  expect(api.received).toEqual(['{"amount":2}']);
});

const zodTool = (shape, run) =>
  defineTool({ name: 'own', description: '', input: z.object(shape), run });

test('a tool that would not ask runs once on a stored approval, and never on a made-up one', async () => {
  const ran = [];
  const { ask } = await approvals(() => [zodTool({}, (input) => ran.push(input))]);
  const missing = { code: 'approval-unsure' };
  await expect((await ask('own', {}, { stored: false }))({})).rejects.toMatchObject(missing);
  const approve = await ask('own', {});
  await approve({});
  await expect(approve({})).rejects.toMatchObject({ code: 'approval-decided' });
  expect(ran).toEqual([{}]);
});

test('a tool that has done its part runs no second time when a tool that it calls is down', async () => {
  const paid = [];
  const pay = zodTool({}, (input, { call }) => paid.push(input) && call('crm', {}));
  const crm = defineTool({
    name: 'crm',
    description: '',
    input: z.object({}),
    run: () => Promise.reject(sourceError('source-unreachable')),
  });
  const approve = await (await approvals(() => [{ ...pay, approval: 'required' }, crm])).ask(
    'own',
    {},
  );
  expect(
    (await approve({})).find(({ type }) => type === 'data-problem').data.problem.mayHaveRun,
  ).toBe(true);
  await approve({}).catch(() => {});
  expect(paid).toHaveLength(1);
});

test('an edit that zod would change is shown again before it runs', async () => {
  const ran = [];
  const shape = { code: z.string().toUpperCase(), count: z.coerce.number().default(3) };
  const { ask } = await approvals(() => [zodTool(shape, (input) => ran.push(input))]);
  const approve = await ask('own', { code: 'A' });
  await expect(approve({ code: 'B', count: 2 ** 60 })).rejects.toMatchObject({
    code: 'invalid-edit',
  });
  await expect(approve({ code: 'b' })).rejects.toMatchObject({
    problem: { code: 'edit-tidied', detail: '{"code":"B"}' },
  });
  await approve({ code: 'B' });
  expect(ran).toEqual([{ code: 'B', count: 3 }]);
});

test.each([
  [z.coerce.number(), '5', 5],
  [z.number().max(9).catch(9), 50, 9],
  [z.preprocess((text) => text || undefined, z.string().optional()), '', undefined],
  [z.iso.date().transform((day) => new Date(day)), '2027-01-04', '2027-01-04'],
  [z.number().transform((yuan) => yuan * 100), 2, 2],
])('arguments are shown as the tool reads them (%#)', (field, given, shown) => {
  expect(tidyInput(zodTool({ field }), { field: given })).toEqual({ field: shown });
});
