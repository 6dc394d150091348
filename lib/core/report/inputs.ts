import { isObject } from '@/lib/core/json/parse-json';
import type { Input, Report, Values } from './report';

export const toDay = (time: number) => new Date(time).toLocaleDateString('sv');

/** The day that a relative default means on `today`. */
export function dayFor(relative: Extract<Input['default'], object>, today: string): string {
  const [year = 0, month = 1, day = 1] = today.split('-').map(Number);
  const isLast = 'day' in relative && relative.day === 'last';
  const time =
    '$day' in relative
      ? Date.UTC(year, month - 1, day + relative.$day)
      : Date.UTC(year, month - 1 + relative.$month + Number(isLast), isLast ? 0 : 1);
  return new Date(time).toISOString().slice(0, 10);
}

export function defaultValues({ inputs }: Pick<Report, 'inputs'>, today: string): Values {
  const entries = Object.entries(inputs).flatMap(([name, { type, format, default: given }]) => {
    if (given === undefined || type === 'file') return [];
    if (typeof given !== 'object') return [[name, type === 'string' ? String(given) : given]];
    return [[name, dayFor(given, today).slice(0, format === 'month' ? 7 : 10)]];
  });
  return Object.fromEntries(entries);
}

/** What was typed for an input as its value, or undefined if it can't be one. */
export function readValue({ type, format }: Input, typed: unknown): Values[string] | undefined {
  const text = String(typed ?? '');
  if (type === 'boolean') return { true: true, false: false }[text];
  if (type === 'integer') return /^-?\d{1,15}$/.test(text) ? Number(text) : undefined;
  if (type === 'number') return text.trim() && Number.isFinite(+text) ? Number(text) : undefined;
  if (!format) return typed === undefined ? undefined : text;
  const day = format === 'month' ? `${text}-01` : text;
  return new Date(day).toJSON()?.slice(0, 10) === day ? text : undefined;
}

export function withInputs(value: unknown, values: Values): unknown {
  if (Array.isArray(value)) return value.map((item) => withInputs(item, values));
  if (!isObject(value)) return value;
  if ('$input' in value) return values[String(value.$input)];
  return Object.fromEntries(
    Object.entries(value).map(([key, child]) => [key, withInputs(child, values)]),
  );
}

/** As steps get them: each with its suffix, and no files. */
export function usedValues({ inputs }: Report, values: Values): Values {
  return Object.fromEntries(
    Object.entries(inputs).flatMap(([name, { type, suffix }]) =>
      type === 'file' ? [] : [[name, suffix ? `${values[name]}${suffix}` : (values[name] ?? '')]],
    ),
  );
}
