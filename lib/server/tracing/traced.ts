import 'server-only';
import type { Attributes, Span } from '@opentelemetry/api';
import { processWide } from '@/lib/server/runtime/process-wide';

export interface Operation {
  /** One of the GenAI conventions' names. */
  name: 'invoke_agent' | 'chat' | 'execute_tool';
  /** The model or tool. */
  target?: string;
  attributes: Attributes;
}

export interface OpenSpan extends Pick<Span, 'setAttributes'> {
  /** `code` is an `AppError`'s. Its message could quote anything, and is left out. */
  fail(code: string): void;
  /** Dropped, unless the owner has asked for content. */
  setContent(name: string, value: unknown): void;
}

function isTracing(): boolean {
  const { env } = process;
  if (env.OTEL_SDK_DISABLED?.trim().toLowerCase() === 'true') return false;
  const exporters = env.OTEL_TRACES_EXPORTER?.trim();
  if (exporters) return exporters.includes('otlp');
  return [env.OTEL_EXPORTER_OTLP_ENDPOINT, env.OTEL_EXPORTER_OTLP_TRACES_ENDPOINT].some((url) =>
    url?.trim(),
  );
}

/** Runs `work` in a span, if spans have somewhere to go. Otherwise nothing is even loaded. */
export function traced<T>(operation: Operation, work: (span?: OpenSpan) => Promise<T>): Promise<T> {
  if (!isTracing()) return work();
  const tracer = processWide('tracer', async () => (await import('./start-tracer')).startTracer());
  return tracer.then((inSpan) => inSpan(operation, work));
}
