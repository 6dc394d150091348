import { anticipateTable } from '@/lib/client/markdown/unfinished';
import { Groups, inOrder, skippable } from './groups';
import { Inline } from './inline';
import { Table } from './table';

const drawPieces = (pieces: string[], open: boolean) => (
  <span className="markdown-piece" {...skippable(pieces.join('').length / 70, open)}>
    {inOrder(pieces, open, (text, isOpen, key) => (
      <Inline key={key} text={text} open={isOpen} />
    ))}
  </span>
);

export function Paragraph({ pieces, open }: { pieces: string[]; open: boolean }) {
  const [first = '', ...rest] = pieces;
  const upcoming = open && rest.length === 0 ? anticipateTable(first) : undefined;
  const text = upcoming?.before ?? first;
  return (
    <>
      {text && (
        <p>
          <Inline text={text} open={open && rest.length === 0} />
          {rest.length > 0 && <Groups items={rest} size={1} open={open} render={drawPieces} />}
        </p>
      )}
      {upcoming && <Table table={upcoming.table} open />}
    </>
  );
}
