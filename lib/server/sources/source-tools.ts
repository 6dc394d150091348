import 'server-only';
import { capTokens } from '@/lib/core/context/estimate-tokens';
import { AppError } from '@/lib/core/errors/app-error';
import { withCaution } from '@/lib/core/errors/source';
import { getConfig } from '@/lib/server/config/config';
import { redactReply } from '@/lib/server/config/redact';
import { toolNamer } from '@/lib/server/config/tools/tool-names';
import type { Tool, ToolContext, ToolResult } from '@/lib/tools/tool';
import type { Catalog, Operation, SourceReply } from './connector/connector';
import { toSourceProblem } from './connector/failures';
import type { ToolSource } from './tool-source';

const MAX_DESCRIPTION_TOKENS = 600;

const made = new WeakMap<Catalog, Tool[]>();

/** A source's operations as tools. One that is down has none. */
export function sourceTools(source: ToolSource, builtInTools: Tool[]): Tool[] {
  if (source.state.health !== 'up') return [];
  const { catalog } = source.state;
  const known = made.get(catalog);
  if (known) return known;

  const builtInNames = builtInTools.map(({ spec }) => spec.name);
  const sourceNames = getConfig().tools.sources.map(({ name }) => name);
  const ids = catalog.operations.map(({ id }) => id);
  const nameOf = toolNamer(source.config.name, ids, { builtInNames, sourceNames });
  const tools = catalog.operations.map((one) => toTool(source, nameOf(one.id), one));
  made.set(catalog, tools);
  return tools;
}

function toTool(source: ToolSource, name: string, operation: Operation): Tool {
  const { title, description, schema } = redactReply({ ...operation, prepare: undefined });
  const mayChange = !operation.readOnly || getConfig().tools.approval[name] === true;
  return {
    spec: { name, title: title || name, schema },
    description: capTokens(description, MAX_DESCRIPTION_TOKENS),
    parameters: schema,
    timeoutMs: source.config.timeoutSeconds * 1000,
    approval: operation.readOnly ? undefined : 'required',
    check(input) {
      const call = operation.prepare(input);
      if ('issues' in call) return { ok: false, issues: redactReply(call.issues) };
      return { ok: true, run: (context) => run(source, call.send, context, mayChange) };
    },
  };
}

async function run(
  source: ToolSource,
  send: (context: ToolContext) => Promise<SourceReply>,
  context: ToolContext,
  mayChange: boolean,
): Promise<ToolResult> {
  try {
    const progress: ToolContext['progress'] = (update) => context.progress(redactReply(update));
    return toResult(await send({ ...context, progress }));
  } catch (error) {
    const problem = toSourceProblem(error, 'source-interrupted');
    // The call is never sent again; this only finds out whether the whole source is down.
    if (problem.code !== 'tool-reported-error' && problem.code !== 'source-http-error') {
      void source.check();
    }
    throw new AppError(mayChange ? withCaution(problem) : problem);
  }
}

function toResult({ value: result, images = [] }: SourceReply): ToolResult {
  if (images.length === 0) return { output: result, forModel: result };
  const note = `${images.length} shown to the user. You can't see them.`;
  return { output: { result, images }, forModel: { images: note, result } };
}
