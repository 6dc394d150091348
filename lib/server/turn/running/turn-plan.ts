import type { PastTurn } from '@/lib/core/context/history';
import type { Locale } from '@/lib/core/i18n/locale';
import type { User } from '@/lib/core/protocol/user';
import type { ConversationData } from '@/lib/server/data/held/conversation-data';
import type { Model } from '@/lib/server/models/catalogue';
import type { Services } from '@/lib/tools/services';
import type { Tool, ToolContext, ToolResult } from '@/lib/tools/tool';

export interface TurnPlan {
  /** Who is signed in, where people do. */
  user?: User;
  model: Model;
  instructions: string;
  temperature?: number;
  /** All that can be called. `offerTools` picks those that the model is shown. */
  tools: Map<string, Tool>;
  addNewTools(): Promise<void>;
  /** The names of the sources that are down. */
  down: string[];
  conversation?: string;
  data: ConversationData;
  /** The most that one result may take of the context. */
  resultTokens: number;
  /** The last turn is the one being answered, and grows a step at a time. */
  history: PastTurn[];
  /** The room that history and the tools' definitions share. */
  room: number;
  /** It outlives its connection. */
  resumable: boolean;
  /** A person is there to answer a tool's question, and the answer can reach this turn. */
  canAnswer: boolean;
  /** Each upstream request is sent to the browser too. */
  inspect: boolean;
  locale: Locale;
  timeZone: string;
  services: Services;
  decisions: Decisions;
}

export interface ReadyCall {
  id: string;
  name: string;
  input: unknown;
  tool: Tool;
  /** Added to what the model is told of the result. */
  note?: string;
  run(context: ToolContext): Promise<ToolResult>;
}

export interface Decision {
  approvalId: string;
  approved: boolean;
  call: Pick<ReadyCall, 'id' | 'name' | 'input'>;
  /** Missing when it was denied, or names no tool that asks for approval. */
  ready?: ReadyCall;
}

/** What a request claims that a person decided. None of it is believed until it is applied. */
export interface Decisions {
  answered: Decision[];
  /** Approvals that were left behind by a new question. */
  passedOver: string[];
  othersWaiting: boolean;
}
