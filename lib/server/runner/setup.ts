import type { PastTurn } from '@/lib/core/context/history';
import type { Locale } from '@/lib/core/i18n/locale';
import type { TurnChunk, TurnData } from '@/lib/core/protocol/turn-event';
import type { Caller } from '@/lib/core/protocol/user';
import type { TempFile } from '@/lib/server/bytes/read-stream';
import type { ConversationData } from '@/lib/server/data/held/conversation-data';
import type { Tool, ToolContext, ToolResult } from '@/lib/tools/tool';

/** Who runs tools, which tools, and over what data. A turn is one user of it. */
export interface RunnerSetup {
  caller: Caller;
  /** All that can be called. */
  tools: Map<string, Tool>;
  data: ConversationData;
  locale: Locale;
  timeZone: string;
  conversation?: string;
  /** The client keeps tables as files, so a large result's event holds only its first rows. */
  keepsData?: boolean;
  /** When long work should start no more calls, so that it can end and be answered in time. */
  deadline?: number;
  /** A person is there to answer a tool's question. */
  canAnswer?: boolean;
  /** The last turn is the one being answered, and grows a step at a time. */
  history?: PastTurn[];
  /** Adds the tools that sources have listed since. */
  addNewTools?(): Promise<void>;
}

/** Where a runner's events go. */
export interface Outlet {
  id: string;
  signal: AbortSignal;
  /** `output` is a file of JSON that takes the place of the event's own on the wire. */
  emit(chunk: TurnChunk, output?: TempFile): void;
  emitData<Name extends keyof TurnData>(name: Name, data: TurnData[Name]): void;
  /** Sends a stored object's bytes along, if there is room for them. */
  emitBytes(key: string, file: TempFile): void;
  /** Starts work that adds to the output, once its readers have caught up. */
  whenRoom<T>(work: () => Promise<T>): Promise<T>;
}

/** A call whose arguments have been validated. */
export interface ReadyCall {
  id: string;
  name: string;
  input: unknown;
  tool: Tool;
  /** Added to what the model is told of the result. */
  note?: string;
  run(context: ToolContext): Promise<ToolResult>;
}

/** What the server's own tools get besides. */
export interface RunContext
  extends ToolContext,
    Pick<RunnerSetup, 'data' | 'keepsData' | 'deadline'> {
  tools: RunnerSetup['tools'];
  /** To the call's card, if it has one. */
  emitData<Name extends 'batch' | 'rows'>(
    name: Name,
    data: Omit<TurnData[Name], 'toolCallId'>,
  ): void;
  /** As `call`, with all that the tool gave back. */
  fetch(tool: string, input: unknown, nextQuery?: string): Promise<ToolResult>;
}
