import { kindOfSource } from '@/lib/server/config/tools/source-kinds';
import 'server-only';
import { AppError } from '@/lib/core/errors/app-error';
import { withCaution } from '@/lib/core/errors/source';
import { getConfig } from '@/lib/server/config/config';
import { redactReply } from '@/lib/server/config/redact';
import { toolNamer } from '@/lib/server/config/tools/tool-names';
import type { Tool, ToolContext } from '@/lib/tools/tool';
import { connectTool } from './connect-tool';
import type { Catalog, Entry } from './connector/connector';
import { toSourceProblem } from './connector/failures';
import type { ToolSource } from './tool-source';

const made = new WeakMap<Catalog, Tool[]>();

/** A source's tools under their full names. One that is down has none. */
export function sourceTools(source: ToolSource, builtInTools: Tool[]): Tool[] {
  if (source.state.health !== 'up') return [];
  const { catalog } = source.state;
  const known = made.get(catalog);
  if (known) return known;

  const builtInNames = builtInTools.map(({ spec }) => spec.name);
  const sourceNames = getConfig().tools.sources.map(({ name }) => name);
  const entries = catalog.isLocked
    ? [{ id: 'connect', tool: connectTool(source) }]
    : catalog.entries;
  const ids = entries.map(({ id }) => id);
  const nameOf = toolNamer(source.config.name, ids, { builtInNames, sourceNames });
  const tools = entries.map((entry) => toTool(source, nameOf(entry.id), entry));
  made.set(catalog, tools);
  return tools;
}

function toTool(source: ToolSource, name: string, { tool, tags = [], route }: Entry): Tool {
  const { config } = source;
  const { spec } = tool;
  const named = {
    ...tool,
    spec: { ...spec, name, title: spec.title === spec.name ? name : spec.title },
    timeoutMs: tool.timeoutMs ?? config.timeoutSeconds * 1000,
    source: {
      name: config.name,
      tags,
      route,
      concurrency: config.concurrency,
      isAlwaysLoaded: kindOfSource(config.kind).isAlwaysLoaded,
    },
  };
  return kindOfSource(config.kind).isOwnCode ? named : watched(named, source);
}

/**
 * Blanks credentials in a service's progress and failures. After a failure it rechecks the source's
 * health.
 */
function watched(tool: Tool, source: ToolSource): Tool {
  const { approval, readOnly } = getConfig().tools;
  const mayChange =
    !(tool.readOnly || readOnly.includes(tool.spec.name)) || approval[tool.spec.name] === true;
  function fail(error: unknown): never {
    const problem = toSourceProblem(error, 'source-interrupted');
    // The call is never sent again; this only finds out whether the whole source is down.
    if (!['tool-reported-error', 'source-http-error', 'sql-failed'].includes(problem.code)) {
      void source.check();
    }
    throw new AppError(mayChange ? withCaution(problem) : problem);
  }
  return {
    ...tool,
    check(input) {
      const checked = tool.check(input);
      if (!checked.ok) return checked;
      const run = (context: ToolContext) =>
        checked
          .run({ ...context, progress: (update) => context.progress(redactReply(update)) })
          .catch(fail);
      return { ...checked, run };
    },
  };
}
