import 'server-only';
import { calculate } from './calculate/calculate';
import { createCalendarEvent } from './calendar/create-calendar-event';
import { createChart } from './chart/create-chart';
import { convertCurrency } from './currency/convert-currency';
import { getTime } from './time/get-time';
import type { Tool } from './tool';
import { getWeather } from './weather/get-weather';

export const builtInTools: Tool[] = [
  getWeather,
  getTime,
  calculate,
  convertCurrency,
  createChart,
  createCalendarEvent,
];
