import { type Content, toDeltas } from './content';
import { type Dice, makeDice } from './dice';

const LETTERS = [...'aaabcdeeeefghiiiklmnnooprrssttuy'];
const HANZI = [
  ...'的一是在不了有和人这中大为上个我以要他时来用们生到作地于出就分对成会可主发年动同工也能下过子说产种面而方后多定行学法所得经度家电力里如水化高自理起小物现实加量都两体制机当使点从业本去把性好应开合还因由其些然前外天',
];

const word = (dice: Dice) => dice.some(2, 9, () => dice.pick(LETTERS)).join('');
const english = (dice: Dice, most: number) => dice.some(1, most, () => word(dice)).join(' ');
const chinese = (dice: Dice, most: number) =>
  dice.some(2, most * 2, () => dice.pick(HANZI)).join('');
const phrase = (dice: Dice, most = 6) => dice.pick([english, chinese])(dice, most);

function marked(dice: Dice): string {
  const text = phrase(dice, 3);
  return dice.pick([
    `**${text}**`,
    `*${text}*`,
    `\`${word(dice)}\``,
    `[${text}](https://example.test/${word(dice)})`,
  ]);
}

const line = (dice: Dice) => dice.pick([phrase(dice), `${marked(dice)} ${phrase(dice, 4)}`]);
const heading = (dice: Dice) => `${'#'.repeat(dice.between(1, 4))} ${phrase(dice, 4)}`;
const quote = (dice: Dice) => dice.some(1, 2, () => `> ${line(dice)}`).join('\n');
const bullets = (dice: Dice) => dice.some(2, 4, () => `- ${line(dice)}`).join('\n');
const prose = (dice: Dice) => dice.some(8, 30, () => phrase(dice, 12)).join(', ');
const markup = (dice: Dice) =>
  dice.some(4, 12, () => `${marked(dice)} ${phrase(dice, 3)}`).join(' ');

function outline(dice: Dice, indent = ''): string {
  const below = () =>
    indent.length < 6 && dice.between(0, 1) ? `\n${outline(dice, `${indent}  `)}` : '';
  return dice.some(2, 5, () => `${indent}- ${line(dice)}${below()}`).join('\n');
}

function code(dice: Dice, most = 4): string {
  const statement = () => `${word(dice)} = ${word(dice)}("${word(dice)}", ${dice.between(0, 999)})`;
  return `\`\`\`${dice.pick(['python', 'js', 'bash'])}\n${dice.some(1, most, statement).join('\n')}\n\`\`\``;
}

function table(dice: Dice): string {
  const columns = dice.some(2, 6, () =>
    dice.pick([() => phrase(dice, 2), () => dice.between(0, 9999)]),
  );
  const row = (cells: unknown[]) => `| ${cells.join(' | ')} |`;
  const body = dice.some(2, 12, () => row(columns.map((cell) => cell())));
  return [row(columns.map(() => word(dice))), row(columns.map(() => '---')), ...body].join('\n');
}

const ANSWERS: Record<string, ((dice: Dice) => string)[]> = {
  'short blocks': [heading, quote, bullets, code, line],
  'nested lists': [outline, heading],
  'inline markup': [markup],
  tables: [table, line],
  code: [(dice) => code(dice, 40), line],
  prose: [prose],
};

const scalar = (dice: Dice) =>
  dice.pick([
    () => dice.between(0, 999),
    () => phrase(dice, 2),
    () => dice.between(0, 1) === 1,
    () => null,
  ]);

function record(dice: Dice, most: number) {
  const fields = dice.some(3, most, () => [word(dice), scalar(dice)] as const);
  return () => Object.fromEntries(fields.map(([key, value]) => [key, value()]));
}

/** Each makes the maker of a list's items. */
const ARGUMENTS: Record<string, (dice: Dice) => () => unknown> = {
  'short mixed rows': (dice) => () => ({
    id: dice.between(1, 9999),
    done: dice.between(0, 1) === 1,
    name: phrase(dice, 1),
    note: scalar(dice)(),
  }),
  'wide rows': (dice) => record(dice, 14),
  'nested rows': (dice) => {
    const inner = record(dice, 3);
    return () => ({ name: phrase(dice), tags: dice.some(0, 3, () => word(dice)), detail: inner() });
  },
  'short values': (dice) => () => scalar(dice)(),
  'long strings': (dice) => () => prose(dice),
};

/** Items from `make`, until their text is `deltas` long. */
function fill(deltas: number, make: () => string): string[] {
  const items: string[] = [];
  for (let count = 0; count < deltas; count += toDeltas(items.at(-1) ?? '').length)
    items.push(make());
  return items;
}

/** One content of each shape, by the shape's name. */
export function variedContent(kind: Content['kind'], seed: string, deltas: number) {
  const dice = makeDice(seed);
  const texts =
    kind === 'answer'
      ? Object.entries(ANSWERS).map(([shape, blocks]) => ({
          shape,
          text: fill(deltas, () => `${dice.pick(blocks)(dice)}\n\n`).join(''),
        }))
      : Object.entries(ARGUMENTS).map(([shape, itemsOf]) => {
          const item = itemsOf(dice);
          return { shape, text: `{"items":[${fill(deltas, () => JSON.stringify(item()))}]}` };
        });
  return texts.map((content) => ({ ...content, kind }));
}
