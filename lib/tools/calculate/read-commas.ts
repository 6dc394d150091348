import { calculateError } from './calculate-error';

const GROUPED = /(?<![\d.])[1-9]\d{0,2}([,_ \u00a0\u202f]\d{3})+(?!\d)/g;
const LIST_FUNCTION = /(?<![a-z])(min|max|round|log|pow|mod)\s*$/;
/** Stands for a comma that is known to separate, while the brackets around it are read. */
const SEPARATOR = ';';

const joinThousands = (text: string) =>
  text.replace(GROUPED, (number) => number.replace(/\D/g, ''));
const mayHaveThousands = (text: string) => /(?<![\d.])[1-9]\d{0,2},\d{3}(?!\d)/.test(text);

/** Removes thousands separators, bracket by bracket, so that each comma left separates operands. */
export function readCommas(text: string): string {
  const open = [''];
  for (const piece of text.split(/([()])/)) {
    if (piece === '(') open.push('');
    else if (piece === ')' && open.length > 1) {
      const [before = '', inside = ''] = open.splice(-2);
      const name = LIST_FUNCTION.exec(before)?.[1];
      open.push(`${before}(${joinThousands(name ? separate(name, inside) : inside)})`);
    } else open.push(open.pop() + piece);
  }
  return joinThousands(open.join('(')).replaceAll(SEPARATOR, ',');
}

/** max(100,200) has two numbers. So has max(1,200, 3,400), whose spaces show which comma is which. */
function separate(name: string, list: string): string {
  const spaced = list.split(/,\s/);
  if (!mayHaveThousands(list)) return list.replaceAll(',', SEPARATOR);

  // No number of its own starts like the 000 of 1,000.
  const surelyGroups = (text: string) => /,0\d\d/.test(text);
  if (spaced.length === 1) {
    // With one operand or two, log(1,500) is a logarithm.
    if (!surelyGroups(list) && name !== 'log') return list.replaceAll(',', SEPARATOR);
  } else {
    const takesAnyCount = name === 'min' || name === 'max';
    const isClear =
      spaced.every(mayHaveThousands) || spaced.filter(mayHaveThousands).every(surelyGroups);
    if (isClear || !takesAnyCount) return spaced.join(SEPARATOR);
  }
  throw calculateError('commas-ambiguous', {
    values: { part: `${name}(${list.replaceAll(SEPARATOR, ',')})` },
  });
}
