import assert from 'node:assert';

export interface Content {
  kind: 'answer' | 'arguments';
  text: string;
}

export interface PastMessage {
  role: 'user' | 'assistant';
  text: string;
}

const CITIES = ['上海', 'Rotterdam', '深圳', 'Singapore', '成都', 'Hamburg', '宁波'];

/** A delta is about four ASCII or two Chinese characters. */
export function toDeltas(text: string): string[] {
  return text.match(/[\n -~]{1,4}|[^\n -~]{1,2}/g) ?? [];
}

function order(number: number) {
  return {
    id: `A${1000 + number}`,
    city: CITIES[number % CITIES.length],
    items: 1 + ((number * 7) % 40),
    total: 100 + ((number * 7919) % 9000),
    note: number % 3 ? `Leaves from dock ${number % 12}` : `第${number % 28}天送达，需要签收`,
  };
}

const orders = (count: number, first = 0) =>
  Array.from({ length: count }, (_, index) => order(first + index));

export function table(rows: number, first = 0): string {
  const body = orders(rows, first).map((row) => `| ${Object.values(row).join(' | ')} |\n`);
  return `| Order | 城市 | Items | Total | Note |\n|---|---|--:|--:|---|\n${body.join('')}`;
}

/** The blocks of a rich answer, in both languages. No two with different numbers are the same. */
const BLOCKS: ((n: number) => string)[] = [
  (n) => `## Week ${n}: deliveries and delays`,
  (n) =>
    `Of the ${n + 400} orders that left the warehouse this week, **most arrived on time**. The rest waited at the port, where a storm closed two berths for ${n + 2} hours. Customers were told through the \`notify\` queue, and the [carrier's report](https://carrier.example.test/${n}) lists every container that was held.`,
  (n) =>
    `本周共发出${n + 400}个订单，**准时率比上周有所提高**。华东仓的拣货时间缩短了${n % 9}分钟，主要原因是调整了货架的位置，并且把高频商品移到了靠近打包台的区域。华南仓受台风影响，部分线路改走陆运，预计下周恢复正常。`,
  (n) =>
    `- **Stock:** ${n + 30} lines are below their reorder point\n- **运力：**需要增加${n % 5}辆冷链车\n- Returns fell for the *third* week running\n- 客服平均在${n % 7}分钟内回复`,
  (n) => table(5, n).trimEnd(),
  (n) =>
    `The query below finds the late orders. It runs once an hour, and its result goes to the team that plans route ${n}, who decide whether to send a second truck or to wait for the next sailing.`,
  (n) =>
    `\`\`\`python\ndef late_orders(orders, limit=${n}):\n    """Orders that missed their promised day."""\n    late = [o for o in orders if o.arrived > o.promised]\n    late.sort(key=lambda o: o.total, reverse=True)\n    return late[:limit]\n\`\`\``,
  (n) => `安全库存按 $$s = z \\sigma \\sqrt{${n + 1}}$$ 计算，需求波动越大，需要预留的数量就越多。`,
];

const block = (index: number) => `${BLOCKS[index % BLOCKS.length]?.(index)}\n\n`;

export function answer(tokens: number, firstBlock = 0): Content {
  let text = '';
  for (let index = firstBlock, count = 0; count < tokens; index++) {
    text += block(index);
    count += toDeltas(block(index)).length;
  }
  return { kind: 'answer', text };
}

export function toolArguments(kilobytes: number): Content {
  const rowBytes = Buffer.byteLength(JSON.stringify(orders(84))) / 84;
  const text = JSON.stringify({ orders: orders(Math.ceil((kilobytes * 1000) / rowBytes)) });
  return { kind: 'arguments', text };
}

/** Short questions, and answers of 300 tokens. */
export function history(messages: number, first = 0): PastMessage[] {
  return Array.from({ length: messages }, (_, index) =>
    index % 2
      ? { role: 'assistant', text: answer(300, first + index * 3).text }
      : { role: 'user', text: `工单编号${first + index}：how did deliveries go that week?` },
  );
}

/** Link targets, languages, TeX, and JSON's keys and words, which a page need not show as they were written. */
const NOT_SHOWN = /\(https:.*?\)|```\w+|\$\$.*?\$\$|"\w+":|\b(true|false|null)\b/g;

/** Throws unless `shown` holds every word and number of `written`, in order. */
export function assertShown(written: string, shown: string) {
  let at = 0;
  for (const [word] of written.replace(NOT_SHOWN, ' ').matchAll(/[\p{L}\p{N}]+/gu)) {
    const found = shown.indexOf(word, at);
    assert(found >= 0, `The page lacks "${word}" after "${shown.slice(0, at).slice(-60)}"`);
    at = found + word.length;
  }
}
