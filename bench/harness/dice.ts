import { hash } from 'node:crypto';

export type Dice = ReturnType<typeof makeDice>;

/** The same seed always gives the same rolls. */
export function makeDice(seed: string) {
  let rolls = 0;
  const roll = () => hash('sha256', `${seed} ${rolls++}`, 'buffer').readUInt32BE() / 2 ** 32;
  const between = (least: number, most: number) => least + Math.floor(roll() * (most - least + 1));
  return {
    between,
    pick: <Item>(items: readonly Item[]) => items[between(0, items.length - 1)] as Item,
    some: <Item>(least: number, most: number, make: (index: number) => Item) =>
      Array.from({ length: between(least, most) }, (_, index) => make(index)),
  };
}
