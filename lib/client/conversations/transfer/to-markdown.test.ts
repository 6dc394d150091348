import { Lexer } from 'marked';
import { expect, test } from 'vitest';
import { toMarkdown } from './to-markdown';

test.each(['```js\nlet a', '````\n```\nb', '~~~\nc', '- d\n  ```\n  e', '```\nf\n```'])(
  'what follows the answer %j is not code',
  (delta) => {
    const events = [
      { type: 'text-delta', id: 't', delta, at: 0 },
      { type: 'abort', at: 0 },
    ];
    const messages = [{ id: 'a', parentId: null, role: 'assistant', events }];
    const markdown = toMarkdown({ conversation: { title: 'Code' }, messages }, 'en');
    expect(Lexer.lex(markdown.trim()).at(-1)).toMatchObject({
      type: 'paragraph',
      text: '*You stopped this answer.*',
    });
  },
);
