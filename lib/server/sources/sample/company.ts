import { hash } from 'node:crypto';
import { Temporal } from 'temporal-polyfill';
import type { Localized } from '@/lib/core/i18n/locale';

const SEED = 'coffee';
const MONTHS = 12;
const DAY_MS = 86_400_000;
const GOLDEN_RATIO = (1 + Math.sqrt(5)) / 2;
const pairs = (...names: string[]): Localized[] =>
  names.map((name) => name.split('|')).map(([en = '', zh = '']) => ({ en, zh }));
const cycle = <Item>(items: Item[], index: number) => items[index % items.length] as Item;

const REGIONS = pairs('East|华东', 'South|华南', 'North|华北', 'West|西部');
const BRANDS = pairs(
  ...['Cedar|雪松', 'Harbour|海湾', 'Maple|枫林', 'Orchid|兰庭', 'Summit|云峰', 'Willow|柳岸'],
  ...['Beacon|灯塔', 'Meadow|青野', 'Amber|琥珀', 'Bamboo|竹里', 'Coral|珊瑚'],
);
const TRADES = pairs('Cafés|咖啡', 'Hotels|酒店', 'Bakeries|烘焙', 'Offices|办公', 'Books|书店');
const PRODUCTS = pairs('Espresso beans|意式咖啡豆', 'Oat milk|燕麦奶', 'Glassware|玻璃杯具');
const CASE_PRICES = [480, 210, 360];
const USUAL_CARRIER = { en: 'Heron Freight', zh: '白鹭货运' };
const NEW_CARRIER = { en: 'Penny Express', zh: '惠达快运' };

export const REASONS = {
  damaged: { en: 'Damaged in transit', zh: '运输破损' },
  late: { en: 'Late delivery', zh: '送达延误' },
  goodwill: { en: 'Goodwill', zh: '客户关怀' },
};

export const CUSTOMERS = Array.from({ length: 40 }, (_, index) => {
  const [brand, trade] = [cycle(BRANDS, index), cycle(TRADES, index)];
  return {
    id: `C-${101 + index}`,
    name: { en: `${brand.en} ${trade.en}`, zh: brand.zh + trade.zh },
    region: cycle(REGIONS, index),
    isKeyAccount: index < 12,
  };
});

export interface Refund {
  order_id: string;
  date: string;
  amount: number;
  reason: keyof typeof REASONS;
  note?: string;
}

export type Order = NonNullable<ReturnType<typeof makeOrder>>;

/**
 * A coffee wholesaler's orders, up to yesterday. Sales grow, but the South changed carrier just
 * before last month began. Its deliveries now arrive broken, and its key accounts are leaving.
 */
export function listOrders(today: string): Order[] {
  const end = Temporal.PlainDate.from(today);
  const orders: Order[] = [];
  for (let monthsAgo = MONTHS; monthsAgo >= 0; monthsAgo--) {
    const month = end.toPlainYearMonth().subtract({ months: monthsAgo });
    const perDay = (600 * 0.94 ** monthsAgo) / month.daysInMonth;
    for (let day = 1; day <= (monthsAgo ? month.daysInMonth : end.day - 1); day++) {
      const date = `${month}-${String(day).padStart(2, '0')}`;
      const count = Math.floor(perDay * day) - Math.floor(perDay * (day - 1));
      const isAfterChange = monthsAgo < 2 || (monthsAgo === 2 && day > 26);
      for (let number = 1; number <= count; number++) {
        const order = makeOrder({ date, number, today, isAfterChange, isLeaving: monthsAgo < 2 });
        if (order) orders.push(order);
      }
    }
  }
  return orders;
}

interface Circumstances {
  date: string;
  number: number;
  today: string;
  isAfterChange: boolean;
  isLeaving: boolean;
}

/** Who bought what depends only on the order's id, so an id means the same order on any day. */
function makeOrder({ date, number, today, isAfterChange, isLeaving }: Circumstances) {
  const id = `SO-${date.slice(2).replaceAll('-', '')}-${String(number).padStart(2, '0')}`;
  const digest = hash('sha256', SEED + id, 'buffer');
  const roll = (die: number) => digest.readUInt16BE(die * 2) / 2 ** 16;
  // Random numbers would cluster, and hide the trend in some months. Multiples of an irrational
  // number spread evenly.
  const serial = (Date.parse(date) / DAY_MS) * 5 + Math.ceil(number / REGIONS.length);

  const rank = Math.floor(roll(0) ** 1.7 * (CUSTOMERS.length / REGIONS.length));
  const region = (number + Number(date.slice(-2))) % REGIONS.length;
  const customer = cycle(CUSTOMERS, rank * REGIONS.length + region);
  const isAffected = isAfterChange && customer.region.en === 'South';
  if (isAffected && isLeaving && customer.isKeyAccount && roll(1) < 0.7) return undefined;

  const product = Math.floor(roll(2) * PRODUCTS.length);
  const cases = 8 + Math.floor(roll(3) * 16);
  const amount = cases * cycle(CASE_PRICES, product);
  const damaged =
    (serial * GOLDEN_RATIO + region / REGIONS.length) % 1 < (isAffected ? 0.42 : 0.012);
  const isOpenClaim = isAffected && roll(5) < 0.15;
  const paidOn = new Date(Date.parse(date) + (1 + Math.floor(roll(6) * 3)) * DAY_MS);
  const due = { order_id: id, date: paidOn.toJSON().slice(0, 10) };
  let refund: Refund | undefined;
  if (damaged && !isOpenClaim) refund = { ...due, amount, reason: 'damaged' };
  if (!damaged && roll(7) < 0.03) refund = { ...due, amount: amount / 5, reason: 'late' };
  return {
    id,
    date,
    customer,
    product: cycle(PRODUCTS, product),
    carrier: isAffected ? NEW_CARRIER : USUAL_CARRIER,
    amount,
    damaged,
    refund: refund && refund.date < today ? refund : undefined,
  };
}
