import { type Column, holdsCodes, isNumeric, type Table } from './table';

/** A narrower table is read as it comes. */
export const WIDE_COLUMNS = 8;
const SAMPLED_ROWS = 20;

const TITLE = /^(title|name|subject|summary|full_?name|display_?name|label|标题|名称|主题|姓名)$/i;
const NUMBER = /^(number|key|no|code|编号|单号)$/i;
const STATE = /^(state|status|priority|severity|outcome|状态|优先级)$/i;
const NAMES_ANOTHER = /[._](name|login|title)$|^(customer|owner|assignee|author|客户|负责人)$/i;

export const isWebAddress = (cell: unknown): cell is string =>
  typeof cell === 'string' && /^https?:\/\/\S+$/i.test(cell) && URL.canParse(cell);

/** The lower, the more it tells of a row. */
function rankOf(column: Column, hasNumber: boolean): number {
  const { name, type } = column;
  const cells = column.cells.slice(0, SAMPLED_ROWS);
  const filled = cells.filter((cell) => cell !== null && cell !== '' && cell !== '[]');
  if (filled.length === 0) return 11;
  if (filled.every(isWebAddress)) return /html|web|link/i.test(name) ? 6 : 10;
  if (NUMBER.test(name) || (/^id$/i.test(name) && !hasNumber)) return 0;
  if (TITLE.test(name)) return 1;
  if (STATE.test(name)) return 2;
  if (cells.length > 2 && new Set(cells).size === 1) return 9;
  if (NAMES_ANOTHER.test(name)) return 3;
  if (name.includes('.') || /^[[{]/.test(String(filled[0]))) return 8;
  if (holdsCodes({ name, cells })) return 7;
  const isLong = filled.some((cell) => String(cell).length > 120);
  return isNumeric(column) || type !== 'text' || !isLong ? 4 : 5;
}

/** The names of a table's columns, a wide one's with those first that tell its rows apart. */
export function tellingColumns({ columns }: Table): string[] {
  if (columns.length <= WIDE_COLUMNS) return columns.map(({ name }) => name);
  const hasNumber = columns.some(({ name }) => NUMBER.test(name));
  return columns
    .map((column) => ({ name: column.name, rank: rankOf(column, hasNumber) }))
    .sort((a, b) => a.rank - b.rank)
    .map(({ name }) => name);
}
