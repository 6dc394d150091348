import 'server-only';
import { AsyncLocalStorage } from 'node:async_hooks';
import {
  type Context,
  ROOT_CONTEXT,
  type Span,
  SpanKind,
  SpanStatusCode,
  trace,
} from '@opentelemetry/api';
import { OTLPTraceExporter as JsonExporter } from '@opentelemetry/exporter-trace-otlp-http';
import { OTLPTraceExporter as ProtobufExporter } from '@opentelemetry/exporter-trace-otlp-proto';
import {
  defaultResource,
  detectResources,
  envDetector,
  resourceFromAttributes,
} from '@opentelemetry/resources';
import { BasicTracerProvider, BatchSpanProcessor } from '@opentelemetry/sdk-trace-base';
import { AppError } from '@/lib/core/errors/app-error';
import { redact } from '@/lib/server/config/redact';
import { log, logError } from '@/lib/server/runtime/log';
import type { OpenSpan, Operation } from './traced';

const NAME = 'infly-chat';
/** A result can be megabytes, for which a collector would refuse the whole trace. */
const MAX_CONTENT_LENGTH = 32_000;

/**
 * The provider is not made the global one. Next would add a span for every `fetch`, named by its
 * address, and a tool's arguments are in those.
 */
export function startTracer() {
  const provider = new BasicTracerProvider({
    resource: defaultResource()
      .merge(resourceFromAttributes({ 'service.name': NAME }))
      .merge(detectResources({ detectors: [envDetector] })),
    spanProcessors: chooseExporters().map((exporter) => new BatchSpanProcessor(exporter)),
  });
  const tracer = provider.getTracer(NAME);
  const parents = new AsyncLocalStorage<Context>();

  return async <T>(
    { name, target, attributes }: Operation,
    work: (span: OpenSpan) => Promise<T>,
  ) => {
    const isTurn = name === 'invoke_agent';
    const parent = (!isTurn && parents.getStore()) || ROOT_CONTEXT;
    const span = tracer.startSpan(
      target ? `${name} ${target}` : name,
      {
        kind: name === 'chat' ? SpanKind.CLIENT : SpanKind.INTERNAL,
        attributes: { 'gen_ai.operation.name': name, ...attributes },
      },
      parent,
    );
    const open = openSpan(span);
    try {
      return await parents.run(trace.setSpan(parent, span), work, open);
    } catch (error) {
      open.fail(error instanceof AppError ? error.code : '_OTHER');
      throw error;
    } finally {
      span.end();
      // Vercel may freeze the instance as soon as the turn is over.
      if (isTurn) await provider.forceFlush().catch((error) => logError('trace-not-sent', error));
    }
  };
}

function chooseExporters() {
  const { env } = process;
  const protocol = (
    env.OTEL_EXPORTER_OTLP_TRACES_PROTOCOL || env.OTEL_EXPORTER_OTLP_PROTOCOL
  )?.trim();
  if (!hasUsableEndpoint(env))
    return turnOff('OTEL_EXPORTER_OTLP_ENDPOINT must be an http or https URL');
  if (!protocol || protocol === 'http/protobuf') return [new ProtobufExporter()];
  if (protocol === 'http/json') return [new JsonExporter()];
  return turnOff('OTEL_EXPORTER_OTLP_PROTOCOL must be http/protobuf or http/json');
}

/** The SDK would silently put its default address in the place of one that it can't read. */
export function hasUsableEndpoint(env: Record<string, string | undefined>): boolean {
  const url =
    env.OTEL_EXPORTER_OTLP_TRACES_ENDPOINT?.trim() || env.OTEL_EXPORTER_OTLP_ENDPOINT?.trim();
  return !url || /^https?:$/.test(URL.parse(url)?.protocol ?? '');
}

/** A platform may set these variables for every app on it, so the chat goes on. */
function turnOff(cause: string) {
  log('tracing-off', { cause });
  return [];
}

function openSpan(span: Span): OpenSpan {
  return {
    setAttributes: (attributes) => span.setAttributes(attributes),
    fail(code) {
      span.setAttribute('error.type', code).setStatus({ code: SpanStatusCode.ERROR });
    },
    setContent(name, value) {
      const wanted = process.env.OTEL_INSTRUMENTATION_GENAI_CAPTURE_MESSAGE_CONTENT;
      if (wanted?.trim().toLowerCase() !== 'true') return;
      const text = redact(typeof value === 'string' ? value : JSON.stringify(value));
      span.setAttribute(name, text.slice(0, MAX_CONTENT_LENGTH));
    },
  };
}
