import { memo } from 'react';
import { useMessages } from '@/components/locale';
import type { Block, ListItem } from '@/lib/client/markdown/block';
import { estimateLines } from '@/lib/client/markdown/estimate-lines';
import { markdownMessages } from '@/lib/core/i18n/messages/markdown';
import { ASK_TARGET } from '@/lib/core/protocol/ask-target';
import { CodeBlock } from './code-block';
import { Diagram } from './diagram';
import { Formula } from './formula';
import { Groups, inOrder, skippable } from './groups';
import { Inline } from './inline';
import { Paragraph } from './paragraph';
import { Table } from './table';

const drawBlocks = (blocks: Block[], open: boolean) =>
  inOrder(blocks, open, (block, isOpen, key) => (
    <BlockView key={key} block={block} open={isOpen} />
  ));

const drawItems = (items: ListItem[], open: boolean) =>
  inOrder(items, open, (item, isOpen, key) => <Item key={key} item={item} open={isOpen} />);

export const blockGroup = (blocks: Block[], open: boolean) => (
  <div className="markdown-group" {...skippable(estimateLines(blocks), open)}>
    {drawBlocks(blocks, open)}
  </div>
);

const Item = memo(function Item({ item, open }: { item: ListItem; open: boolean }) {
  const t = useMessages(markdownMessages);
  const { checked } = item;
  return (
    <li className={checked === undefined ? undefined : 'markdown-task'}>
      {checked !== undefined && (
        <input type="checkbox" checked={checked} disabled aria-label={checked ? t.done : t.toDo} />
      )}
      {drawBlocks(item.blocks, open)}
    </li>
  );
});

function isPrompt(item?: ListItem): boolean {
  const [block] = item?.blocks ?? [];
  const text = block?.type === 'paragraph' ? (block.parts[0] ?? '') : '';
  return text.startsWith('[') && text.endsWith(`](${ASK_TARGET})`);
}

const BlockView = memo(function BlockView({ block, open }: { block: Block; open: boolean }) {
  switch (block.type) {
    case 'paragraph':
      return <Paragraph pieces={block.parts} open={open} />;
    case 'heading': {
      const Heading = `h${block.depth}` as 'h1';
      return (
        <Heading>
          <Inline text={block.text} open={open} />
        </Heading>
      );
    }
    case 'list': {
      const items = <Groups items={block.parts} size={16} open={open} render={drawItems} />;
      if (block.start === undefined) {
        return (
          <ul className={isPrompt(block.parts[0]) ? 'markdown-prompts' : undefined}>{items}</ul>
        );
      }
      const digits = String(block.start + block.parts.length - 1).length;
      const style = digits > 2 ? { paddingInlineStart: `${digits + 1.5}ch` } : undefined;
      return (
        <ol start={block.start} style={style}>
          {items}
        </ol>
      );
    }
    case 'quote': {
      const blocks = <Groups items={block.blocks} size={16} open={open} render={drawBlocks} />;
      if (block.summary === undefined) return <blockquote>{blocks}</blockquote>;
      return (
        <details>
          {block.summary && (
            <summary>
              <Inline text={block.summary} open={false} />
            </summary>
          )}
          {blocks}
        </details>
      );
    }
    case 'table':
      return <Table table={block} open={open} />;
    case 'code':
      return block.language === 'mermaid' && !open ? (
        <Diagram lines={block.parts} />
      ) : (
        <CodeBlock language={block.language} lines={block.parts} open={open} />
      );
    case 'math':
      return <Formula tex={block.tex} display open={open} />;
    case 'rule':
      return <hr />;
  }
});
