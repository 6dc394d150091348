'use client';

import { useEffect, useRef } from 'react';
import { Frame, savedMessages } from '../frame';

const BLOCK_LENGTH = 400;

/** Writes straight to the DOM: React does no work for a token here. */
function addMessage(thread: HTMLElement, role: string) {
  const element = thread.appendChild(document.createElement('div'));
  element.dataset.role = role;
  let block: Text | undefined;
  return {
    element,
    append(text: string) {
      if (!block || block.length >= BLOCK_LENGTH) {
        block = element.appendChild(document.createElement('div')).appendChild(new Text());
      }
      block.appendData(text);
    },
  };
}

async function ask(thread: HTMLElement, content: string) {
  addMessage(thread, 'user').append(content);
  const answer = addMessage(thread, 'assistant');
  const body = JSON.stringify({ messages: [{ role: 'user', content }] });
  const reader = (await fetch('/floor/api', { method: 'POST', body })).body?.getReader();
  if (!reader) return;

  const decoder = new TextDecoder();
  let unread = '';
  for (let read = await reader.read(); !read.done; read = await reader.read()) {
    const frames = (unread + decoder.decode(read.value, { stream: true })).split('\n\n');
    unread = frames.pop() ?? '';
    answer.append(frames.map(textOf).join(''));
  }
  answer.element.dataset.status = 'done';
}

function textOf(frame: string): string {
  if (frame === 'data: [DONE]') return '';
  const delta = JSON.parse(frame.slice('data: '.length)).choices[0]?.delta;
  return delta?.content ?? delta?.tool_calls?.[0].function.arguments ?? '';
}

export default function FloorPage() {
  const thread = useRef<HTMLDivElement>(null);

  useEffect(() => {
    if (!thread.current) return;
    for (const { role, text } of savedMessages()) {
      const message = addMessage(thread.current, role);
      for (let at = 0; at < text.length; at += BLOCK_LENGTH) {
        message.append(text.slice(at, at + BLOCK_LENGTH));
      }
      message.element.dataset.status = 'done';
    }
  }, []);

  return (
    <Frame
      ref={thread}
      className="plain"
      onSend={(text) => thread.current && ask(thread.current, text)}
    />
  );
}
