import { isObject } from '@/lib/core/json/parse-json';
import { dayFor } from '@/lib/core/report/inputs';
import type { Input, Report, Step, Values } from '@/lib/core/report/report';

const DATE = /^((?:19|20)\d\d-[01]\d(?:-[0-3]\d)?)([T ]\d\d:[\d:.]+(?:Z|[+-][\d:]+)?|-?%)?$/;
const IN_SQL =
  /(between\s+|and\s+|>=?\s*|<=?\s*)?(?:\b(date|timestamp(?:tz)?)\s+)?'((?:[^']|'')*)'|"[^"]*"|--.*/gi;
const DAY_MS = 86_400_000;

/** An older date more likely marks when something began, unless it is a recent one's a year before. */
const RECENT_DAYS = 200;
const SPANS = [6, 7, 13, 14, 29, 30];

/** The relative defaults that mean this date on `today`, the likelier first. */
export function relativeForms(value: string, today: string): Extract<Input['default'], object>[] {
  const monthOf = (day: string) => Number(day.slice(0, 4)) * 12 + Number(day.slice(5, 7));
  const $month = monthOf(value) - monthOf(today);
  if (value.length === 7) return [{ $month }];
  const $day = Math.round((Date.parse(value) - Date.parse(today)) / DAY_MS);
  const months = [{ $month }, { $month, day: 'last' as const }];
  return [...months.filter((form) => dayFor(form, today) === value), { $day }];
}

/** The steps with each date in their arguments and SQL as an input, and those inputs with today's values. */
export function datesAsInputs(steps: Step[], today: string) {
  const found = new Map<string, { name: string; value: string; suffix?: string }>();
  function inputFor(text: string, wanted: string): string | undefined {
    const [, value, suffix] = DATE.exec(text) ?? [];
    if (!value || Number.isNaN(Date.parse(value))) return undefined;
    const base = wanted
      .replace(/[^\p{L}\d_]/gu, '_')
      .replace(/^(?=\d|t\d+$|$)/, 'date_')
      .slice(0, 40);
    const isTaken = (name: string) => [...found.values()].some((one) => one.name === name);
    let name = base;
    for (let count = 2; isTaken(name); count++) name = `${base}_${count}`;
    if (!found.has(text)) found.set(text, { name, value, suffix });
    return found.get(text)?.name;
  }

  const inSql = (sql: string) =>
    sql.replace(IN_SQL, (token, before = '', type?: string, text?: string) => {
      const role = /^(between|>)/i.test(before) ? 'since' : before ? 'until' : 'date';
      const name = text && inputFor(text, role);
      return name ? before + (type ? `CAST($${name} AS ${type})` : `$${name}`) : token;
    });
  function inValue(value: unknown, key: string, depth: number): unknown {
    if (Array.isArray(value)) return value.map((item) => inValue(item, key, depth + 1));
    if (isObject(value))
      return Object.fromEntries(
        Object.entries(value).map(([own, child]) => [own, inValue(child, own, depth + 1)]),
      );
    if (typeof value !== 'string') return value;
    const name = inputFor(value, key);
    return name ? { $input: name } : value;
  }
  const changed = steps.map((step) => {
    if (step.typed && !step.args.sql && (step.args.rows || step.args.points)) return step;
    const { sql } = step.args;
    const args = Object(inValue(step.args, '', 0));
    return {
      ...step,
      args: typeof sql === 'string' && bindsParameters(step) ? { ...args, sql: inSql(sql) } : args,
    };
  });

  const dates = [...found.values()];
  const ageOf = (value: string) => Math.abs(Date.parse(today) - Date.parse(value)) / DAY_MS;
  const ages = dates.map(({ value }) => ageOf(value));
  const oldest = Math.min(...ages) < RECENT_DAYS ? 365 + RECENT_DAYS : 0;
  // On the 8th, the last seven days begin on the 1st.
  const isSpan =
    ages.every((age) => age <= 1 || SPANS.includes(age)) && ages.some((age) => age > 1);
  const byMonth =
    !isSpan &&
    dates.every(
      ({ value }) =>
        value === today || relativeForms(value, today).some((form) => '$month' in form),
    );
  const inputs: Report['inputs'] = {};
  const values: Values = {};
  for (const { name, value, suffix } of dates) {
    const forms = relativeForms(value, today);
    const isRecent = ageOf(value) < oldest;
    const relative = forms.at(byMonth && value !== today ? 0 : -1);
    const format = value.length === 7 ? 'month' : 'date';
    inputs[name] = { type: 'string', format, default: isRecent ? relative : value, suffix };
    values[name] = value;
  }
  return { steps: changed, inputs, values };
}

/** Another source's SQL, such as an MCP server's, is only an argument to it. */
const bindsParameters = ({ tool }: Step) =>
  /^(query_data|create_chart|call_for_each)$|_query$/.test(tool);
