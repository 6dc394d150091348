import { Fragment, type ReactElement, type ReactNode, use, useRef } from 'react';
import { TableOpener } from './approval-slot';

const TOKEN =
  /(?<comment>--.*|\/\*[\s\S]*?(?:\*\/|$))|(?<string>'[^']*'?)|"[^"]*"?|(?<constant>\d[\d.]*|t\d+\b)|(?<word>[\p{L}_][\p{L}\d_]*)|\s+|./gu;
const CLAUSE = /^(select|from|where|group|having|qualify|order|limit|union|except|intersect)$/i;
const KEYWORD =
  /^(all|and|as|asc|between|by|case|cross|desc|distinct|else|end|exists|false|filter|full|i?like|in|inner|interval|is|join|left|not|null|nulls|offset|on|or|outer|over|partition|pivot|right|then|true|using|when|with)$/i;

const FROZEN_LENGTH = 400;

/** Where the text so far has left off. */
interface Cursor {
  length: number;
  depth: number;
  hasLines: boolean;
}

const start = () => ({ blocks: [] as ReactElement[], length: 0, depth: 0, hasLines: false });

/** SQL, coloured as it is written. Finished stretches are frozen, so a token redoes only the end. */
export default function ColouredSql({ text }: { text: string }) {
  const frozen = useRef(start());
  if (text.length < frozen.current.length) frozen.current = start();

  let { blocks, ...cursor } = frozen.current;
  let tail: ReactNode[] = [];
  for (const token of text.slice(cursor.length).matchAll(TOKEN)) {
    if (cursor.length - frozen.current.length > FROZEN_LENGTH) {
      blocks = [...blocks, <Fragment key={cursor.length}>{tail}</Fragment>];
      frozen.current = { blocks, ...cursor };
      tail = [];
    }
    tail.push(drawToken(token, cursor, text));
  }

  return (
    <>
      {blocks}
      {tail}
    </>
  );
}

function TableLink({ name }: { name: string }) {
  const open = use(TableOpener)?.(name);
  if (!open) return <span className="code-constant">{name}</span>;
  return (
    <a
      href={`#${name}`}
      className="code-constant underline decoration-dotted underline-offset-4"
      onClick={(event) => {
        event.preventDefault();
        open();
      }}
    >
      {name}
    </a>
  );
}

/** Moves `cursor` past it. A statement on one line is shown a clause to a line, by style alone. */
function drawToken({ 0: token, groups = {} }: RegExpExecArray, cursor: Cursor, text: string) {
  const at = cursor.length;
  cursor.length += token.length;
  cursor.depth += token === '(' ? 1 : token === ')' ? -1 : 0;
  cursor.hasLines ||= token.includes('\n');

  const isClause = CLAUSE.test(token);
  const kind =
    isClause || KEYWORD.test(token)
      ? 'keyword'
      : groups.word && text[cursor.length] === '('
        ? 'function'
        : ['comment', 'string', 'constant'].find((name) => groups[name]);
  if (!kind) return token;
  if (/^t\d+$/.test(token) && /(\bfrom|\bjoin|,)\s*$/i.test(text.slice(Math.max(0, at - 20), at)))
    return <TableLink key={at} name={token} />;
  const breaks = isClause && at > 0 && cursor.depth === 0 && !cursor.hasLines;
  return (
    <span key={at} className={`code-${kind}`} data-breaks={breaks || undefined}>
      {token}
    </span>
  );
}
