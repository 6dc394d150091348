import type { Cell } from '@/lib/core/data/table';

const WORDS = String.raw`(?:grand |sub[- ]?)?totals?|sum|(?:zwischen|end)?summe|gesamt(?:summe)?|[合总總小共累]\s*[计計]|总和|汇总|总金?额|总[数量]`;
const AVERAGE = 'average|mean|平均值?';
const HINT = /total|sum|gesamt|average|mean|[计計和总均]/i;
const WHOLE = new RegExp(String.raw`^(?:${WORDS}|${AVERAGE})\s*(?:[(（].*[)）])?\s*[:：]?$`, 'i');
/** As in "合计金额", but also "Total Energies". */
const START = new RegExp(`^(?:${WORDS})(?![a-z])[ :：-]*`, 'i');
/** As in "East Total" and "华东小计". */
const END = new RegExp(`[ -]*(?<![a-z])(?:${WORDS})[:：]?$`, 'i');
/** Nothing but a total is called this. */
const CERTAIN = /^(grand total|sub[- ]?total|[合总總]\s*[计計])[:：]?$|(小\s*[计計]|合计)[:：]?$/i;
const MAX_LENGTH = 60;

export function isTotalLabel(cell: Cell): boolean {
  if (typeof cell !== 'string' || cell.length > MAX_LENGTH || !HINT.test(cell)) return false;
  return WHOLE.test(cell) || START.test(cell) || END.test(cell);
}

/** A record may be called so too, so such a row is a total only where the sums bear it out. */
export const isSummaryLabel = (cell: Cell) =>
  typeof cell === 'string' &&
  /^(all\b|overall|combined|Q[1-4]$|H[12]$|FY|YTD|full year|全[部国年]|所有|整体)|(季度|半年)$/i.test(
    cell,
  );

/** It names a part of the row above. */
export const isPartLabel = (cell: Cell) =>
  typeof cell === 'string' && /^(其中|of which)/i.test(cell);

export function readLabel(text: string) {
  return {
    isWhole: WHOLE.test(text),
    isCertain: CERTAIN.test(text),
    /** A company may be named so. */
    mayBeName: !END.test(text) && /^[a-z]/i.test(text),
    isAverage: /^(aver|mean|平均)/i.test(text),
    /** What it is the total of. */
    subject: text.replace(START, '').replace(END, ''),
  };
}
