import type { Column, Table } from './table';
import { holdsCodes, isNumeric } from './table';

/** Without it, Excel reads UTF-8 as the system's code page. */
const BYTE_ORDER_MARK = '\ufeff';

const STARTS_FORMULA = /^\s*[=+\-@＝＋－＠]/;
const LOOKS_NUMERIC = /^ *[(.]?\d[\d.,:/eE+ -]*\)?$/;
const LOOKS_LIKE_DATE =
  /^(?=.*\d)(\d{1,2}[ /-]?)?(jan(uary)?|feb(ruary)?|mar(ch)?|apr(il)?|may|june?|july?|aug(ust)?|sep(t|tember)?|oct(ober)?|(nov|dec)(ember)?)([ /-]?\d{1,4})?$/i;
const SURVIVES_EXCEL = /^(0|[1-9]\d{0,10}|\d{4}-\d\d-\d\d)$/;

/** CSV that a spreadsheet opens with every value as it is here. */
export function writeCsv({ columns, rowCount }: Table): string {
  const writers = columns.map(writerOf);
  const lines = [columns.map(({ name }) => textCell(name)).join(',')];
  for (let row = 0; row < rowCount; row++) lines.push(writers.map((write) => write(row)).join(','));
  return `${BYTE_ORDER_MARK}${lines.join('\r\n')}\r\n`;
}

function writerOf(column: Column) {
  const isText = column.type === 'text' || (isNumeric(column) && isCodeToExcel(column));
  return (row: number) => {
    const text = String(column.cells[row] ?? '');
    return isText && text ? textCell(text) : text;
  };
}

/** Excel keeps 15 digits of a number, and shows 11. */
export function isCodeToExcel(column: Column): boolean {
  const { type, digits = 0 } = column;
  return type === 'integer' && (digits > 15 || (digits > 11 && holdsCodes(column)));
}

/** An apostrophe keeps text from running as a formula, and a tab from being read as a number or date. */
function textCell(text: string): string {
  const inert = STARTS_FORMULA.test(text) ? `'${text}` : text;
  const isConverted = LOOKS_NUMERIC.test(text) || LOOKS_LIKE_DATE.test(text);
  const tab = isConverted && !SURVIVES_EXCEL.test(text) ? '\t' : '';
  return `"${inert.replaceAll('"', '""')}${tab}"`;
}
