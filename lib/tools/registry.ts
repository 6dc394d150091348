import 'server-only';
import { calculate } from './calculate/calculate';
import { createCalendarEvent } from './calendar/create-calendar-event';
import { createChart } from './chart/create-chart';
import { convertCurrency } from './currency/convert-currency';
import type { ToolEntry } from './from-sdk-tool';
import { getTime } from './time/get-time';
import { getWeather } from './weather/get-weather';

export const builtInTools: ToolEntry[] = [
  getWeather,
  getTime,
  calculate,
  convertCurrency,
  createChart,
  createCalendarEvent,
];
