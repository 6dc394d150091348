import {
  Calculator,
  CalendarPlus,
  ChartColumn,
  Clock,
  CloudSun,
  Coins,
  type LucideIcon,
} from 'lucide-react';
import { type ComponentType, lazy } from 'react';
import type { LiveViewProps, ResultViewProps } from './view-props';
export interface ToolView {
  Icon?: LucideIcon;
  /** Replaces the generic view of the result. Load it with `lazy`, to keep the first load small. */
  // biome-ignore lint/suspicious/noExplicitAny: each view knows its own tool's types; the card does not.
  Result?: ComponentType<ResultViewProps<any, any>>;
  /** Instead of `Result`: a view that is drawn from the first fragment on, in every state. */
  Live?: ComponentType<LiveViewProps>;
}

/** Views by tool name. A tool that has none gets the generic view. */
export const toolViews = new Map<string, ToolView>([
  ['get_weather', { Icon: CloudSun, Result: lazy(() => import('./weather/weather-view')) }],
  ['get_time', { Icon: Clock, Result: lazy(() => import('./time/time-view')) }],
  ['calculate', { Icon: Calculator, Result: lazy(() => import('./calculate/calculate-view')) }],
  ['convert_currency', { Icon: Coins, Result: lazy(() => import('./currency/currency-view')) }],
  ['create_chart', { Icon: ChartColumn, Live: lazy(() => import('./chart/chart-view')) }],
  [
    'create_calendar_event',
    { Icon: CalendarPlus, Result: lazy(() => import('./calendar/calendar-view')) },
  ],
]);
