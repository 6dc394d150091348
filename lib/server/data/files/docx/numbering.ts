import { all, child, valueAt, type XmlNode } from './xml-tree';

const ROMAN = Object.entries({
  m: 1000,
  cm: 900,
  d: 500,
  cd: 400,
  c: 100,
  xc: 90,
  l: 50,
  xl: 40,
  x: 10,
  ix: 9,
  v: 5,
  iv: 4,
  i: 1,
});
const DIGITS = '零一二三四五六七八九';

function roman(number: number): string {
  const [letters, value = 0] = ROMAN.find(([, value]) => value <= number) ?? [];
  return letters ? letters + roman(number - value) : '';
}

function chinese(number: number): string {
  const [hundreds, tens, ones] = [
    Math.floor(number / 100),
    Math.floor(number / 10) % 10,
    number % 10,
  ];
  const middle =
    tens > 0
      ? `${tens > 1 || hundreds > 0 ? DIGITS[tens] : ''}十`
      : hundreds > 0 && ones > 0
        ? '零'
        : '';
  return (hundreds > 0 ? `${DIGITS[hundreds]}百` : '') + middle + (ones > 0 ? DIGITS[ones] : '');
}

function write(number: number, format = ''): string {
  if (format === 'none') return '';
  if (number < 1 || number > 999) return String(number);
  if (format.startsWith('upper'))
    return write(number, format.replace('upper', 'lower')).toUpperCase();
  if (format === 'lowerLetter')
    return String.fromCharCode(97 + ((number - 1) % 26)).repeat(Math.ceil(number / 26));
  if (format === 'lowerRoman') return roman(number);
  if (format === 'decimalZero') return String(number).padStart(2, '0');
  if (format === 'ideographTraditional')
    return '甲乙丙丁戊己庚辛壬癸'[number - 1] ?? String(number);
  if (format.startsWith('decimalEnclosedCircle') && number <= 20)
    return String.fromCharCode(0x245f + number);
  return /^(chinese|japanese|taiwanese)/.test(format) ? chinese(number) : String(number);
}

/** Returns a function that counts a list's next paragraph, and gives the number that Word shows for it. */
export function numberer(numbering?: XmlNode) {
  const byId = (name: string, id: string) =>
    new Map(all(numbering, name).map((node) => [node.attributes[id], node]));
  const [lists, kinds] = [byId('num', 'numId'), byId('abstractNum', 'abstractNumId')];
  /** Lists of one kind count on from each other, unless one says to start again. */
  const counts = new Map<XmlNode, number[]>();
  const begun = new Set<string>();

  return (id: string, level: number): string => {
    const list = lists.get(id);
    const linked = kinds.get(valueAt(list, 'abstractNumId'));
    const style = valueAt(linked, 'numStyleLink');
    const kind =
      (style && [...kinds.values()].find((one) => valueAt(one, 'styleLink') === style)) || linked;
    if (!kind) return '';
    const atLevel = (nodes: XmlNode[], at: number) =>
      nodes.find(({ attributes }) => Number(attributes.ilvl) === at);
    const override = (at: number) => atLevel(all(list, 'lvlOverride'), at);
    const rules = (at: number) => child(override(at), 'lvl') ?? atLevel(all(kind, 'lvl'), at);
    const startOf = (at: number) =>
      Number(valueAt(override(at), 'startOverride') ?? valueAt(rules(at), 'start') ?? 1);

    const count = (counts.get(kind) ?? []).slice(0, level + 1);
    const restarts = !begun.has(`${id} ${level}`) && child(override(level), 'startOverride');
    for (let at = 0; at < level; at++) count[at] ??= startOf(at);
    count[level] = restarts || count[level] === undefined ? startOf(level) : count[level] + 1;
    counts.set(kind, count);
    begun.add(`${id} ${level}`);

    if (valueAt(rules(level), 'numFmt') === 'bullet') return '-';
    return (valueAt(rules(level), 'lvlText') ?? '').replace(/%(\d)/g, (_, place) =>
      write(
        count[place - 1] ?? 1,
        child(rules(level), 'isLgl') ? '' : valueAt(rules(place - 1), 'numFmt'),
      ),
    );
  };
}
