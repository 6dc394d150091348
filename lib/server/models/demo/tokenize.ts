/**
 * About what a model's tokenizer gives: a word, a number, or one or two Chinese characters.
 * A listed link comes whole, so that a prompt's chip is never half written.
 */
export function textTokens(text: string): string[] {
  return (
    text.match(/(?<=\n)- \[[^\n]*|\p{Script=Han}{1,2}| ?[\p{Script=Latin}\d]+|[ |*-]+|./gsu) ?? []
  );
}

/**
 * Cuts arguments as Infly does: the syntax up to a value comes in one piece, and a string in
 * several, so {"location": " is followed by 上海, 徐, 汇 and 滨江.
 */
export function argumentFragments(input: unknown): string[] {
  const json = JSON.stringify(input, null, 1).replace(/,\n */g, ', ').replace(/\n */g, '');
  const fragments: string[] = [];
  let syntax = '';
  const write = (pieces: string[]) => {
    fragments.push(syntax, ...pieces);
    syntax = '';
  };

  for (const [token, string, colon] of json.matchAll(/"((?:[^"\\]|\\.)*)"(:)?|[\w.+-]+|./gsu)) {
    if (string && !colon) {
      syntax += '"';
      write(stringPieces(string));
      syntax = '"';
    } else if (/^[\w-]/.test(token)) write([token]);
    else syntax += token;
  }
  return [...fragments, syntax];
}

function stringPieces(text: string): string[] {
  const pieces = text.match(/\p{Script=Han}{1,2}| ?\p{Script=Latin}{1,4}|\\.|./gsu) ?? [];
  // A tokenizer knows common words whole, and spells out the rarer ones between them.
  return pieces.flatMap((piece, index) =>
    index % 2 === 1 && /^\p{Script=Han}/u.test(piece) ? [...piece] : [piece],
  );
}
