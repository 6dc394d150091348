import { inputRequired, McpServer } from '@modelcontextprotocol/server';

export const NAME_FORM = {
  message: 'Who are you?',
  requestedSchema: { type: 'object', properties: { name: { type: 'string' } }, required: ['name'] },
};

/** A server of the 2026-07-28 revision, whose one tool needs input from the person. */
export function newestServer() {
  const server = new McpServer({ name: 'newest', version: '1' }, { instructions: 'Greet first.' });
  server.registerTool('greet', {}, ({ mcpReq }) => {
    const answer = mcpReq.inputResponses?.who;
    if (!answer) return inputRequired({ inputRequests: { who: inputRequired.elicit(NAME_FORM) } });
    return { content: [{ type: 'text', text: answer.content?.name ?? answer.action }] };
  });
  return server;
}
