import { createCssVariablesTheme, createHighlighterCoreSync, type GrammarState } from 'shiki/core';
import { createJavaScriptRegexEngine } from 'shiki/engine/javascript';
import { findGrammar } from './find-grammar';
import type { CodeToken, HighlightReply, HighlightRequest } from './protocol';

const shiki = createHighlighterCoreSync({
  themes: [createCssVariablesTheme({ name: 'kinds' })],
  langs: [],
  engine: createJavaScriptRegexEngine({ forgiving: true }),
});

/** For each block, the grammar's state after each of its lines. */
const states = new Map<number, (GrammarState | undefined)[]>();

async function highlight(request: Extract<HighlightRequest, { type: 'highlight' }>) {
  const grammar = findGrammar(request.language);
  if (!grammar) return undefined;
  const after = states.get(request.block) ?? [];
  states.set(request.block, after);
  if (!shiki.getLoadedLanguages().includes(grammar.name)) await shiki.loadLanguage(grammar.load);

  after.length = request.from;
  return request.lines.map((line) => {
    const tokens = shiki.codeToTokensBase(line, {
      lang: grammar.name,
      theme: 'kinds',
      grammarState: after.at(-1),
      tokenizeMaxLineLength: 1000,
      // A language's first line also pays for compiling its grammar.
      tokenizeTimeLimit: 5000,
    });
    after.push(shiki.getLastGrammarState(tokens));
    return tokens
      .flat()
      .map(({ content, color }): CodeToken => [content, /token-([\w-]+)/.exec(color ?? '')?.[1]]);
  });
}

addEventListener('message', async ({ data }: MessageEvent<HighlightRequest>) => {
  if (data.type === 'forget') {
    states.delete(data.block);
    return;
  }
  const lines = await highlight(data).catch(() => undefined);
  postMessage({ block: data.block, lines } satisfies HighlightReply);
});
