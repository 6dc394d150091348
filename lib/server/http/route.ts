import 'server-only';
import { describeProblem } from '@/lib/core/errors/app-error';
import { toAppError } from './to-app-error';

/** Wraps a route handler so that whatever it throws is answered as `{error, problem}`. */
export function route<Context>(handle: (request: Request, context: Context) => Promise<Response>) {
  return async (request: Request, context: Context): Promise<Response> => {
    try {
      return await handle(request, context);
    } catch (error) {
      const { problem, status } = toAppError(error);
      const wait = problem.retryAfterSeconds;
      return Response.json(
        { error: describeProblem(problem), problem },
        { status, headers: wait ? { 'retry-after': String(wait) } : {} },
      );
    }
  };
}
