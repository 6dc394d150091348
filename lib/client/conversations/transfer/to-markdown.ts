import { Lexer } from 'marked';
import { withoutFiles } from '@/lib/client/attachments/without-files';
import type { MessageRecord, StoredConversation } from '@/lib/client/storage/records';
import type { Locale } from '@/lib/core/i18n/locale';
import { backupMessages } from '@/lib/core/i18n/messages/backup';
import { cardMessages } from '@/lib/core/i18n/messages/card';
import { chatMessages } from '@/lib/core/i18n/messages/chat';
import { foldEvents } from '@/lib/core/reply/reduce-reply';
import type { Part } from '@/lib/core/reply/reply';
import { branchThrough } from '../state/branches';

/** The branch that is shown, to read. Only the JSON export holds every branch. */
export function toMarkdown({ conversation, messages }: StoredConversation, locale: Locale): string {
  const blocks = branchThrough(messages, conversation.branchId).flatMap(({ message }) =>
    messageBlocks(message, locale),
  );
  return `${[`# ${asText(conversation.title)}`, ...blocks].join('\n\n')}\n`;
}

function messageBlocks(message: MessageRecord, locale: Locale): string[] {
  const t = backupMessages[locale];
  if (message.role === 'user') return [`## ${t.you}`, asText(withoutFiles(message, locale))];

  const { statuses, demoBadge, recorded } = chatMessages[locale];
  const reply = foldEvents(message.events);
  const { parts, status, problem, demo, model } = reply;
  return [
    `## ${[t.assistant, demo ? demoBadge : model, reply.recorded && recorded].filter(Boolean).join(' · ')}`,
    ...parts.flatMap((part) => partBlocks(part, locale)),
    ...(status === 'done' ? [] : [`*${problem?.message[locale] ?? statuses[status]}*`]),
  ];
}

function partBlocks(part: Part, locale: Locale): string[] {
  if (part.kind !== 'call') return part.kind === 'text' ? [closeFence(part.text.trim())] : [];
  const outcome = part.problem?.message[locale] ?? part.summary;
  return [
    `**${asText(part.name)}** · ${cardMessages[locale].states[part.state]}`,
    fenced(part.input === undefined ? part.written : JSON.stringify(part.input, null, 2), 'json'),
    ...(outcome ? [fenced(outcome, 'text')] : []),
  ];
}

/** An answer that ended inside a code block would otherwise turn all that follows into code. */
function closeFence(text: string): string {
  const last = Lexer.lex(`${text}\n\n# Next`).at(-1);
  const fence = last?.type === 'code' && /`+|~+/.exec(last.raw)?.[0];
  return fence ? `${text}\n${fence}` : text;
}

/** What a person typed is plain text, and must not turn into markup in a viewer. */
function asText(text: string): string {
  return text.replace(/[\\`*[\]<#]|\b_|_\b/g, '\\$&');
}

function fenced(text: string, language: string): string {
  const longest = (text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2);
  const fence = '`'.repeat(longest + 1);
  return `${fence}${language}\n${text}\n${fence}`;
}
