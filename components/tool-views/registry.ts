import {
  BookOpenText,
  Calculator,
  CalendarPlus,
  ChartColumn,
  Clock,
  CloudSun,
  Coins,
  Database,
  Layers,
  ListChecks,
  type LucideIcon,
  Search,
  Table2,
} from 'lucide-react';
import { type ComponentType, lazy } from 'react';
import type { CallState } from '@/lib/core/reply/reply';
import type { LiveViewProps, ResultViewProps } from './view-props';

export interface ToolView {
  Icon?: LucideIcon;
  /** Replaces the generic view of the result. Load it with `view`, to keep the first load small. */
  // biome-ignore lint/suspicious/noExplicitAny: each view knows its own tool's types; the card does not.
  Result?: ComponentType<ResultViewProps<any, any>>;
  /** `Result` draws its tables with `ResultTable`, so it can be given a result of any size. */
  readsTables?: boolean;
  /** Instead of `Result`: a view that is drawn from the first fragment on, in every state. */
  Live?: ComponentType<LiveViewProps>;
  /** The arguments that the view draws itself, which the card then doesn't repeat. */
  draws?(state: CallState): string[];
  /** An answer never folds by itself, and a step always does. Others stay open if they came last. */
  role?: 'answer' | 'step';
  /** The list in the result that its folded line counts, in place of a table's rows. */
  counts?: { list: string; as: 'tools' | 'passages' };
}

export const viewLoaders: (() => Promise<unknown>)[] = [];

const view: typeof lazy = (load) => {
  viewLoaders.push(load);
  return lazy(load);
};

/** Views by tool name. A tool that has none gets the generic view. */
export const toolViews = new Map<string, ToolView>([
  ['get_weather', { Icon: CloudSun, Result: view(() => import('./weather/weather-view')) }],
  ['get_time', { Icon: Clock, Result: view(() => import('./time/time-view')) }],
  ['calculate', { Icon: Calculator, Result: view(() => import('./calculate/calculate-view')) }],
  ['convert_currency', { Icon: Coins, Result: view(() => import('./currency/currency-view')) }],
  [
    'create_chart',
    {
      Icon: ChartColumn,
      Live: view(() => import('./chart/chart-view')),
      draws: (state) => ['title', 'unit', 'points', ...(state === 'done' ? ['type'] : [])],
      role: 'answer',
    },
  ],
  [
    'create_calendar_event',
    { Icon: CalendarPlus, Result: view(() => import('./calendar/calendar-view')), role: 'answer' },
  ],
  ['sample_refund_order', { Icon: Coins, Result: view(() => import('./sample/refund-view')) }],
  [
    'query_data',
    { Icon: Database, Result: view(() => import('./data/query-view')), readsTables: true },
  ],
  [
    'fetch_all_pages',
    { Icon: Layers, Result: view(() => import('./data/pages-view')), readsTables: true },
  ],
  [
    'create_table',
    {
      Icon: Table2,
      Result: view(() => import('./data/extracted-view')),
      readsTables: true,
      draws: () => ['rows'],
      role: 'answer',
    },
  ],
  ['call_for_each', { Icon: ListChecks, Live: view(() => import('./data/batch-view')) }],
  ['read_table', { Icon: BookOpenText, role: 'step' }],
  [
    'read_document',
    {
      Icon: BookOpenText,
      Result: view(() => import('./data/passages-view')),
      role: 'step',
      counts: { list: 'passages', as: 'passages' },
    },
  ],
  [
    'search_tools',
    {
      Icon: Search,
      Result: view(() => import('./data/found-tools-view')),
      role: 'step',
      counts: { list: 'loaded', as: 'tools' },
    },
  ],
]);
