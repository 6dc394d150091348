import type { Label } from '@/lib/core/i18n/locale';
import type { ChatSettings } from './chat-request';
import type { Account } from './user';

export interface OfferedModel {
  id: string;
  label: Label;
  supportsTools: boolean;
  takesTemperature: boolean;
  takesImages: boolean;
  context: number;
  /** In yuan per million tokens, if it is known. */
  price?: { input: number; output: number };
  /** Estimated tokens left for history after the answer and the deployment's instructions. */
  historyTokens: number;
  /** What the tools take of that before any is loaded or switched off. */
  toolTokens: number;
}

/** What the page is told about the server that it talks to. */
export interface Deployment {
  demo: boolean;
  inspector: boolean;
  /** There is somewhere to send a thumbs-down. */
  feedback?: boolean;
  /** Who is signed in, where people do. */
  user?: Account;
  /** Whether the server keeps that person's history too. */
  syncsHistory: boolean;
  maxRequestBytes: number;
  /** Whether files and tables that are too large for one request can be sent in parts. */
  takesParts?: boolean;
  /** The owner's starting prompts, the sample company's by `topic`, or those for the tools that are offered. */
  starters: { prompt: Label; tool?: string; topic?: string }[];
  /** The first is the default. */
  models: OfferedModel[];
}

/** A stored conversation may name a model that is no longer offered; it then gets the default. */
export function chosenModel({ models }: Deployment, settings: ChatSettings): OfferedModel {
  return models.find(({ id }) => id === settings.model) ?? (models[0] as OfferedModel);
}

export interface Brand {
  name: string;
  headline?: Label;
  /** The address of the owner's logo. */
  logo?: string;
  /** CSS variables for the root element, which globals.css reads. */
  colours?: Record<string, string>;
}
