import type { Chart } from '@/lib/tools/chart/chart';
import { demoMessages } from '../language/demo-messages';
import { plain } from '../language/markdown';
import { NUMBER, readNumber } from '../language/numbers';
import { readForm } from '../language/read-form';
import type { Skill } from './skill';

const UNIT_AND_LIST = String.raw` ?(?:\((?<unit>[^)]+)\))?: ?(?<list>.+)`;
const KIND = '(?:(?<kind>柱状|折线|饼)图|图表)';
const FORMS = [
  `(?:(?:draw|make) an? )?(?:(?<kind>bar|line|pie) )?(?:chart|plot)(?: (?:of )?(?<title>[^:(]+?))?${UNIT_AND_LIST}`,
  `把(?<title>[^:(]+?)[画做]成${KIND}${UNIT_AND_LIST}`,
  `(?:[画做](?:出|一?[个张])?)?(?<title>[^:(]*?)的?${KIND}${UNIT_AND_LIST}`,
];
/** A space ends the label, unless it is Chinese and figures follow. */
const PAIR = new RegExp(String.raw`^(.+?)(?: |(?<=\p{sc=Han})(?=[-\d]))(-?)(${NUMBER})(%?)$`, 'u');
const TYPES: Record<string, Chart['type']> = { line: 'line', 折线: 'line', pie: 'pie', 饼: 'pie' };
const NAMES_A_TYPE = /\b(bar|line|pie|scatter|area|radar)s?\b|图/i;

/** Reads "Chart sales (units): Jan 120, Feb 150". One unreadable pair means no chart, not a gap. */
export const chartSkill: Skill = ({ text, locale }) => {
  // A Chinese comma always separates, while an ASCII one may be inside a number.
  const {
    kind = '',
    title = '',
    unit,
    list = '',
  } = readForm(text.replaceAll('，', ';'), FORMS) ?? {};
  const pairs = list.split(/ ?[;、] ?|, /).map((item) => item.match(PAIR));
  if (pairs.length < 2 || !pairs.every((pair) => pair !== null) || NAMES_A_TYPE.test(title)) return;
  const signs = new Set(pairs.map((pair) => pair[4]));
  const points = pairs.map(([, label = '', minus, number = '']) => ({
    label,
    value: readNumber(number) * (minus ? -1 : 1),
  }));
  // A label that ends in a figure after a space or a sign may hold part of its value.
  const isDoubtful = points.some(
    ({ label, value }) => Number.isNaN(value) || /[ ,]\d+$|[-−负]$/.test(label),
  );
  if (signs.size > 1 || isDoubtful) return;

  const words = demoMessages[locale].chart;
  const ranked = points
    .toSorted((a, b) => b.value - a.value)
    .map(({ label, value }) =>
      words.point(plain(label), value.toLocaleString('en', { maximumFractionDigits: 20 })),
    );
  const chart = {
    type: TYPES[kind.toLowerCase()] ?? 'bar',
    title: title.charAt(0).toUpperCase() + title.slice(1) || words.untitled,
    unit: unit ?? ([...signs][0] || undefined),
    points,
  };
  return {
    tool: 'create_chart',
    inputs: [chart],
    answer: () => words.drawn(points.length, ranked[0] ?? '', ranked.at(-1) ?? ''),
  };
};
