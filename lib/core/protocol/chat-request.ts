import type { Locale } from '@/lib/core/i18n/locale';

/** The SDK's default request, plus optional fields of ours. */
export interface ChatRequest {
  id: string;
  /** If the last one is the assistant's, the turn continues it after its last finished step. */
  messages: PostedMessage[];
  trigger: 'submit-message' | 'regenerate-message';
  locale?: Locale;
  timeZone?: string;
  settings?: ChatSettings;
  /** Asks that the turn outlive its connection. `data-turn` says whether it will. */
  resumable?: boolean;
  /** Asks for each upstream request, which is sent only if the inspector is on. */
  inspect?: boolean;
}

export interface ChatSettings {
  model?: string;
  instructions?: string;
  temperature?: number;
  disabledTools?: string[];
}

export const MAX_INSTRUCTIONS_LENGTH = 2000;

/** The fields of the SDK's UI messages that history is read from. */
export interface PostedPart {
  type: string;
  text?: string;
  toolCallId?: string;
  toolName?: string;
  state?: string;
  input?: unknown;
  output?: unknown;
  errorText?: string;
  approval?: { id: string; approved?: boolean; reason?: string };
}

export interface PostedMessage {
  id: string;
  role: string;
  parts: PostedPart[];
}
