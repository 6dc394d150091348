import 'server-only';
import { hash } from 'node:crypto';
import { readFile, rename, writeFile } from 'node:fs/promises';
import { dirname, extname, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { parseArgs } from 'node:util';
import { nanoid } from 'nanoid';
import * as z from 'zod/mini';
import type { FilePart } from '@/lib/core/protocol/chat-request';
import type { WriteReport } from '@/lib/core/reply/write-report';
import { defaultValues, readValue, toDay } from '@/lib/core/report/inputs';
import { type Report, report as reportSchema } from '@/lib/core/report/report';
import { ConfigError } from '@/lib/server/config/config';
import { sourcePrefix } from '@/lib/server/config/tools/tool-names';
import { findLocal } from '@/lib/server/data/store/local-store';
import { appFile } from '@/lib/server/runtime/app-file';
import { describeSources, listTools } from '@/lib/server/tools/registry';
import { findWrite } from '@/lib/server/turn/run-report';
import { hasHan } from '@/lib/tools/weather/places/names';
import { answerRequest, toFilePart } from '../answer-request';
import { readGivenFile, readYamlFile } from '../read-yaml-file';
import type { Terminal } from '../terminal';
import { UsageError } from '../usage-error';

const USAGE = 'Usage: npm run report -- FILE.yaml --out FILE.html|FILE.xlsx [--set NAME=VALUE]…';

function refuse(reason: string): never {
  throw new UsageError(`${reason}\n${USAGE}`);
}

function readOptions(args: string[]) {
  // Without the --, npm keeps the options for itself and passes on their values alone.
  if (process.env.npm_config_out || process.env.npm_config_set)
    refuse('Put -- before the options.');
  const options = { out: { type: 'string' }, set: { type: 'string', multiple: true } } as const;
  try {
    return parseArgs({ args, options, allowPositionals: true });
  } catch (error) {
    return refuse((error as Error).message);
  }
}

/** The file, with a fault for each step that could never run here. */
async function readReport(file: string): Promise<Report> {
  const tools = new Map((await listTools()).map((tool) => [tool.spec.name, tool]));
  const down = describeSources().filter(({ health }) => health !== 'up');
  const runnable = z.superRefine<Report>(({ steps }, context) => {
    for (const [at, { tool, args }] of steps.entries()) {
      const write = findWrite(tools, tool, args);
      const isKnown =
        tools.has(tool) || down.some(({ name }) => tool.startsWith(sourcePrefix(name)));
      const message = write
        ? `is refused: ${write} is not read-only, or it needs approval`
        : !isKnown && `is ${tool}, and there is no such tool here`;
      if (message) context.addIssue({ code: 'custom', path: ['steps', at, 'tool'], message });
    }
  });
  return readYamlFile(file, reportSchema.check(runnable));
}

async function readInputs(file: string, report: Report, settings: string[]) {
  const values = defaultValues(report, toDay(Date.now()));
  const given = new Map(
    settings.map((setting) => {
      const [, name = '', value] =
        /^([^=]*)=(.*)$/s.exec(setting) ?? refuse('--set takes NAME=VALUE.');
      const names = Object.keys(report.inputs);
      if (!names.includes(name))
        refuse(`${file} has no input ${name}. It has: ${names.join(', ') || 'none'}.`);
      return [name, value];
    }),
  );
  const files = new Map<string, FilePart>();
  for (const [name, input] of Object.entries(report.inputs)) {
    const typed = given.get(name);
    if (input.type === 'file') {
      const path =
        typed ?? (typeof input.default === 'string' && resolve(dirname(file), input.default));
      if (!path)
        refuse(`The input ${name} needs a file: add --set ${name}=${input.label ?? 'FILE'}`);
      const bytes = await readGivenFile(path);
      const key = hash('sha256', bytes);
      values[name] = key;
      files.set(key, toFilePart(path, bytes));
    } else {
      values[name] =
        readValue(input, typed ?? values[name]) ??
        refuse(`The input ${name} needs a ${input.format ?? input.type}: add --set ${name}=…`);
    }
  }
  return { values, files: [...files.values()] };
}

async function run(args: string[], terminal: Terminal): Promise<number> {
  const { values: options, positionals } = readOptions(args);
  const [file = refuse('Name the report’s file.'), ...others] = positionals;
  if (others.length > 0) refuse('Name one file.');
  const out = options.out ?? file.replace(/(\.ya?ml)?$/i, '.html');
  const format = extname(out).slice(1).toLowerCase();
  if (format !== 'html' && format !== 'xlsx') refuse('--out must end in .html or .xlsx.');
  const report = await readReport(file);
  const { values, files } = await readInputs(file, report, options.set ?? []);

  const visitor = `report-${nanoid()}`;
  const locale = hasHan(report.title) ? 'zh' : 'en';
  const time = Date.now();
  const reply = await answerRequest(visitor, {
    messages: [
      { id: 'report', role: 'user', parts: [...files, { type: 'text', text: report.title }] },
    ],
    report: { report, values },
    keepsData: true,
    locale,
  });
  const { writeReport }: { writeReport: WriteReport } = await import(
    pathToFileURL(appFile('build/report/command-entry.js')).href
  );
  const written = await writeReport({
    stored: { id: visitor, time, report, values, reply },
    load: async ({ key }) =>
      new Uint8Array(await readFile(findLocal(visitor, key)?.path ?? '')).buffer,
    format,
    locale,
  });

  // A run that fell short never takes the place of the last good one.
  const isGood = written.problems.length === 0;
  const path = isGood ? out : out.replace(/\.\w+$/, '.failed$&');
  await writeFile(`${path}.part`, Buffer.from(await written.file.arrayBuffer()))
    .then(() => rename(`${path}.part`, path))
    .catch(({ code }) => refuse(`${path} could not be written (${code}).`));
  for (const line of [...written.problems, ...written.notices, `Wrote ${path}.`])
    terminal.print(line);
  return isGood ? 0 : 1;
}

/** Resolves with the exit code: 1 if a step failed or its data is partial, and 2 for a bad file or option. */
export function runReportCommand(args: string[], terminal: Terminal): Promise<number> {
  return run(args, terminal).catch((error) => {
    if (!(error instanceof UsageError || error instanceof ConfigError)) throw error;
    terminal.print(error.message);
    return 2;
  });
}
