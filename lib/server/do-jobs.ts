// The program of a job's process. scripts/build-jobs.js bundles it.

import { AppError } from '@/lib/core/errors/app-error';
import { prepareEngine } from './data/jobs/engine';
import { loadRowsJob } from './data/jobs/load-rows-job';
import { queryJob } from './data/jobs/query-job';
import { readResultJob } from './data/jobs/read-result-job';
import type { JobReply, JobRequest } from './jobs/job-process';

/** Each takes its input and a folder for its files. The rarer ones load their libraries when they are used. */
const JOBS: Record<string, () => Promise<(input: never, folder: string) => unknown>> = {
  query: async () => queryJob,
  rows: async () => loadRowsJob,
  result: async () => readResultJob,
  file: async () => (await import('./data/jobs/read-file-job')).readFileJob,
  document: async () => (await import('./data/jobs/document-job')).documentJob,
  request: async () => (await import('./data/jobs/read-request-job')).readRequestJob,
  openapi: async () => (await import('./sources/openapi/parse-document')).parseDocumentJob,
};

const folder = process.argv[2] ?? '';
const reply = (message: JobReply) => process.send?.(message);

process.on('message', async ({ name, input }: JobRequest) => {
  try {
    reply({ result: await (await JOBS[name]?.())?.(input as never, folder) });
  } catch (error) {
    reply({
      failure:
        error instanceof AppError
          ? { problem: error.problem, status: error.status }
          : String(Object(error).stack ?? error),
    });
  }
  if (name !== 'openapi') prepareEngine(folder);
});
// An ordinary exit would wait for a query that may never end.
process.on('disconnect', () => process.kill(process.pid, 'SIGKILL'));
