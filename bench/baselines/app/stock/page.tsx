'use client';

import { useChat } from '@ai-sdk/react';
import { cjk } from '@streamdown/cjk';
import { code } from '@streamdown/code';
import { math } from '@streamdown/math';
import { mermaid } from '@streamdown/mermaid';
import { DefaultChatTransport, isToolUIPart, type UIMessage } from 'ai';
import { memo, useEffect } from 'react';
import { Streamdown } from 'streamdown';
import { Frame, savedMessages } from '../frame';
import './stock.css';

const plugins = { cjk, code, math, mermaid };
const transport = new DefaultChatTransport({ api: '/stock/api' });

const Message = memo(function Message(props: { message: UIMessage; streaming: boolean }) {
  const { message, streaming } = props;
  const parts = message.parts.map((part, index) => {
    const key = `${part.type}.${index}`;
    if (isToolUIPart(part)) return <pre key={key}>{JSON.stringify(part.input, null, 2)}</pre>;
    if (part.type !== 'text') return null;
    if (message.role === 'user') return part.text;
    return (
      <Streamdown key={key} plugins={plugins} isAnimating={streaming}>
        {part.text}
      </Streamdown>
    );
  });
  return (
    <div data-role={message.role} data-status={streaming ? 'streaming' : 'done'}>
      {parts}
    </div>
  );
});

export default function StockPage() {
  const { messages, setMessages, sendMessage, status } = useChat({ transport, throttle: 50 });

  useEffect(() => {
    setMessages(
      savedMessages().map(({ role, text }, index) => ({
        id: String(index),
        role,
        parts: [{ type: 'text', text }],
      })),
    );
  }, [setMessages]);

  return (
    <Frame onSend={(text) => sendMessage({ text })}>
      {messages.map((message) => (
        <Message
          key={message.id}
          message={message}
          streaming={status !== 'ready' && message === messages.at(-1)}
        />
      ))}
    </Frame>
  );
}
