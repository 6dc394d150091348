import { Clock, CloudSun, type LucideIcon } from 'lucide-react';
import { type ComponentType, lazy } from 'react';

export interface ResultViewProps<Output = unknown, Input = unknown> {
  output: Output;
  input: Input;
}

export interface ToolView {
  Icon?: LucideIcon;
  /** Replaces the generic view of the result. Load it with `lazy`, to keep the first load small. */
  // biome-ignore lint/suspicious/noExplicitAny: each view knows its own tool's types; the card does not.
  Result?: ComponentType<ResultViewProps<any, any>>;
}

/** Views by tool name. A tool that has none gets the generic view. */
export const toolViews = new Map<string, ToolView>([
  ['get_weather', { Icon: CloudSun, Result: lazy(() => import('./weather/weather-view')) }],
  ['get_time', { Icon: Clock, Result: lazy(() => import('./time/time-view')) }],
]);
