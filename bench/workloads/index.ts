import type { Workload } from '../harness/workload';
import { eachRow, markingFigures, reportRefresh } from './answers';
import { catalogue } from './catalogue';
import { commands } from './commands';
import { databases } from './databases';
import { firstLoad } from './first-load';
import { firstToken } from './first-token';
import { argumentsLatency, tableLatency } from './latency';
import { manyConversations } from './many-conversations';
import { heavyLoad, takingTurns } from './many-visitors';
import { pageFeatures } from './page-features';
import { redisCommands } from './redis-commands';
import { browserScaling, serverScaling } from './scaling';
import { soak } from './soak';
import { answerOf, longArguments, longHistory } from './streaming';
import { tableMemory, tableScroll, tableSum } from './tables';
import { varied } from './varied';

export const WORKLOADS: Record<string, Workload> = {
  answer: answerOf(2000, { floor: 5, stock: 2, product: 5 }, 1.5),
  'long-answer': answerOf(20_000, { floor: 1, stock: 1, product: 1 }, 1.3),
  arguments: longArguments,
  'varied-answers': varied('answer', 'Varied answers'),
  'varied-arguments': varied('arguments', 'Varied arguments'),
  history: longHistory,
  'arguments-latency': argumentsLatency,
  'table-latency': tableLatency,
  'first-load': firstLoad,
  'first-token': firstToken,
  conversations: manyConversations,
  'server-scaling': serverScaling,
  'browser-scaling': browserScaling,
  'table-sum': tableSum,
  'table-scroll': tableScroll,
  'table-memory': tableMemory,
  'taking-turns': takingTurns,
  'heavy-load': heavyLoad,
  databases,
  'each-row': eachRow,
  report: reportRefresh,
  figures: markingFigures,
  catalogue,
  'redis-commands': redisCommands,
  'page-features': pageFeatures,
  commands,
  soak,
};
