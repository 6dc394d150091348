import { readFileSync } from 'node:fs';
import { strToU8, zipSync } from 'fflate';
import { describe, expect, test } from 'vitest';
import { MAX_FILE_BYTES, MAX_IMAGE_BYTES } from '@/lib/core/protocol/limits';
import { readStoredFile } from '../held/read-data';
import { keepBytes } from '../store/local-store';
import { previewFile } from './preview-file';
import { readFile } from './read-file';

const fixture = (name) => readFileSync(new URL(`fixtures/${name}`, import.meta.url));
const read = (name, content = fixture(name)) => readFile({ name, bytes: Buffer.from(content) });
const columnsOf = (table) =>
  Object.fromEntries(table.columns.map(({ name, cells }) => [name, cells]));
const zip = (parts) =>
  Buffer.from(
    zipSync(Object.fromEntries(Object.entries(parts).map(([name, xml]) => [name, strToU8(xml)])), {
      level: 1,
    }),
  );
const workbook = (rows, properties = '') =>
  zip({
    'xl/sheet.xml': `<x:worksheet><x:sheetData>${rows}</x:sheetData></x:worksheet>`,
    'xl/workbook.xml': `<workbook>${properties}<sheet name="S" r:id="1"/></workbook>`,
    'xl/styles.xml':
      '<styleSheet><cellXfs><xf numFmtId="0"/><xf numFmtId="14"/></cellXfs></styleSheet>',
    'xl/_rels/workbook.xml.rels':
      '<all><one Id="1" Type="a/worksheet" Target="/xl/sheet.xml"/><one Id="2" Type="a/styles" Target="styles.xml"/></all>',
  });
const HEADER = '<x:row><x:c t="inlineStr"><x:is><x:t>value</x:t></x:is></x:c></x:row>';
const row = (value, attributes = '') =>
  `<x:row><x:c ${attributes}><x:v>${value}</x:v></x:c></x:row>`;

describe('xlsx', () => {
  test('a report with a title, merged cells, formats and totals gives its records, on every sheet', async () => {
    const { tables } = await read('report.xlsx');
    expect(tables.map(({ label }) => label)).toEqual(['销售', 'R&D']);
    expect(tables.map(columnsOf)).toEqual([
      {
        地区: ['华东', '华东', '华北'],
        门店编号: ['00007', '00012', '00103'],
        日期: ['2024-01-05', '2024-01-06', '2024-01-31'],
        '一季度 收入': ['1234.5', '0.3', '-200'],
        '一季度 毛利率': ['0.125', '0.3', '0.05'],
        运费: ['30', null, '12'],
      },
      { name: ['a<b'], at: ['2024-03-01 09:30:00'], done: [true] },
    ]);
    expect(tables[0].leftOut.map(({ line, reason }) => `${line} ${reason}`)).toEqual([
      '1 title',
      '2 title',
      '7 total',
      '9 total',
      '11 note',
    ]);
    expect(tables[1].notes[0].en).toContain('hidden');
  });

  test.each([
    [row('99.099999999999994') + row('9.9999999999994316E-2'), '', 'decimal', ['99.1', '0.1']],
    [row('1234567890123456789'), '', 'integer', ['1234567890123456789']],
    [row('123456') + row('1.4210854715202E-14'), '', 'float', [123456, 1.4210854715202e-14]],
    [row('43834', 's="1"'), '<workbookPr date1904="1"/>', 'date', ['2024-01-05']],
  ])('%s', async (rows, properties, type, cells) => {
    const { tables } = await read('a.xlsx', workbook(HEADER + rows, properties));
    expect(tables[0].columns).toMatchObject([{ type, cells }]);
  });

  test('a formula with no saved result is named', async () => {
    const rows = `${HEADER}${row(1)}<x:row><x:c><x:f>A2*2</x:f><x:v/></x:c></x:row>`;
    const { tables } = await read('a.xlsx', workbook(rows));
    expect(tables[0].notes[0].en).toContain('A formula in row 3');
  });
});

test('a PDF is read by page, with Chinese in a font that it does not carry', async () => {
  const reading = await read('chinese.pdf');
  expect(reading.documents[0].pages).toEqual([
    '第一条 付款期限为三十天。',
    '',
    'Late fees are 2% a month.',
  ]);
  expect(previewFile(reading).documents).toMatchObject([
    {
      pageCount: 3,
      characters: 38,
      firstLines: ['第一条 付款期限为三十天。'],
      notes: [{ en: expect.stringContaining('not read: 2') }],
    },
  ]);
});

test('a docx keeps its table in the text, and as a table', async () => {
  const paragraph = (text) => `<w:p><w:r><w:t>${text}</w:t></w:r></w:p>`;
  const cell = (text, merge = '') => `<w:tc><w:tcPr>${merge}</w:tcPr>${paragraph(text)}</w:tc>`;
  const rows = [
    cell('项目') + cell('金额'),
    cell('设计', '<w:vMerge w:val="restart"/>') + cell('¥1,200'),
    cell('', '<w:vMerge/>') + cell('¥800'),
    cell('合计') + cell('¥2,000'),
  ];
  const body = `${paragraph('A &amp; B')}<w:tbl><w:tr>${rows.join('</w:tr><w:tr>')}</w:tr></w:tbl>`;
  const xml = `<w:document xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"><w:body>${body}</w:body></w:document>`;
  const { tables, documents } = await read('a.docx', zip({ 'word/document.xml': xml }));
  expect(documents[0].pages[0]).toContain('A & B\n\n| 项目 | 金额 |\n| 设计 | ¥1,200 |');
  expect(tables.map(columnsOf)).toEqual([{ 项目: ['设计', '设计'], 金额: ['1200', '800'] }]);
});

test('a docx keeps its page header, its clauses’ numbers, its powers and its notes', async () => {
  const level = (at, format, text) =>
    `<w:lvl w:ilvl="${at}"><w:numFmt w:val="${format}"/><w:lvlText w:val="${text}"/></w:lvl>`;
  const run = (text, properties = '') =>
    `<w:r><w:rPr>${properties}</w:rPr><w:t>${text}</w:t></w:r>`;
  const clause = (at, runs) =>
    `<w:p><w:pPr><w:numPr><w:ilvl w:val="${at}"/><w:numId w:val="1"/></w:numPr></w:pPr>${runs}</w:p>`;
  const power = run('10') + run('3', '<w:vertAlign w:val="superscript"/>');
  const { documents } = await read(
    'a.docx',
    zip({
      'word/document.xml': `<w:document>${clause(0, run('总则'))}${clause(1, `${power}<w:footnoteReference w:id="2"/>`)}${clause(0, run('付款'))}</w:document>`,
      'word/_rels/document.xml.rels': `<all>${['numbering', 'header', 'footnotes'].map((type) => `<one Type="a/${type}" Target="${type}.xml"/>`).join('')}</all>`,
      'word/numbering.xml': `<w:numbering><w:abstractNum w:abstractNumId="0">${level(0, 'chineseCounting', '第%1条')}${level(1, 'lowerLetter', '(%2)')}</w:abstractNum><w:num w:numId="1"><w:abstractNumId w:val="0"/></w:num></w:numbering>`,
      'word/header.xml': `<w:hdr><w:p>${run('Contract HT-77')}</w:p></w:hdr>`,
      'word/footnotes.xml': `<w:footnotes><w:footnote w:id="2"><w:p>${run('Before tax')}</w:p></w:footnote></w:footnotes>`,
    }),
  );
  expect(documents[0].pages[0].split('\n\n')).toEqual([
    '[Page header: Contract HT-77]',
    '第一条 总则',
    '  (a) 10^3[^f2]',
    '第二条 付款',
    '[^f2]: Before tax',
  ]);
});

test('a scan is refused, though it has a watermark of text', async () => {
  const drawing =
    'q 600 0 0 800 0 0 cm BI /W 1 /H 1 /BPC 8 /CS /G ID x EI Q BT /F 9 Tf 9 9 Td (Scanned by an app) Tj ET';
  const pdf = `%PDF-1.4\n1 0 obj<</Type/Catalog/Pages 2 0 R>>endobj\n2 0 obj<</Type/Pages/Kids[3 0 R]/Count 1>>endobj
3 0 obj<</Type/Page/Parent 2 0 R/MediaBox[0 0 600 800]/Contents 4 0 R/Resources<</Font<</F<</Subtype/Type1/BaseFont/Helvetica>>>>>>>>endobj
4 0 obj<</Length ${drawing.length}>>stream\n${drawing}\nendstream endobj\ntrailer<</Root 1 0 R>>`;
  await expect(read('a.pdf', pdf)).rejects.toMatchObject({ code: 'attachment-scanned' });
  expect((await read('a.pdf', pdf.replace('q 600', 'q 060'))).documents[0].pages).toEqual([
    'Scanned by an app',
  ]);
});

test('JSON keeps its digits, and what stands around its lists', async () => {
  const { tables, documents } = await read(
    'a.json',
    '{"unit":"kg","data":{"list":[{"n":12345678901234567891}]}}',
  );
  expect(tables).toMatchObject([
    { label: 'data.list', columns: [{ cells: ['12345678901234567891'] }] },
  ]);
  expect(documents[0].pages[0]).toContain('"unit":"kg"');
  expect((await read('a.jsonl', '{"n":1}\r\n\r\n{"n":2}\n')).tables.map(columnsOf)).toEqual([
    { n: [1, 2] },
  ]);
});

test('text is a document, unless it is surely a table', async () => {
  expect(await read('a.md', 'a,b\r\n1,2')).toEqual({
    tables: [],
    documents: [{ pages: ['a,b\n1,2'], paged: false }],
  });
  expect((await read('a.log', '[info] up\n[warn] down')).documents).toHaveLength(1);
  for (const name of ['a.txt', 'export', 'a.XLS'])
    expect((await read(name, 'a\tb\n1\t2')).tables).toHaveLength(1);
});

const PNG = Buffer.from('89504e470d0a1a0a', 'hex');

test('an image is known by its bytes', async () => {
  expect((await read('photo.jpg', PNG)).image).toEqual({ mediaType: 'image/png' });
});

test('a preview is small, and counts what it does not list', async () => {
  const csv = `a,n\n${`${'x'.repeat(999)},1\n小计,1\n`.repeat(30)}`;
  const [table] = previewFile(await read('a.csv', csv)).tables;
  expect(table).toMatchObject({
    columns: [
      { name: 'a', type: 'text' },
      { name: 'n', type: 'integer' },
    ],
    rowCount: 30,
    leftOutCount: 30,
  });
  expect(JSON.stringify(table).length).toBeLessThan(5000);
});

const OLD_OFFICE = Buffer.from('d0cf11e0a1b11ae1', 'hex');

/** States a size of 100 bytes for the first part. */
function understate(archive) {
  archive.writeUInt32LE(100, archive.indexOf('PK\x01\x02') + 24);
  return archive;
}

test.each([
  ['too-large', 'a.csv', () => Buffer.alloc(MAX_FILE_BYTES + 1)],
  ['image-too-large', 'a.png', () => Buffer.concat([PNG, Buffer.alloc(MAX_IMAGE_BYTES)])],
  ['empty', 'a.csv', () => ' \n,,\n'],
  ['scanned', 'scan.pdf', () => fixture('scan.pdf')],
  ['encrypted', 'locked.pdf', () => fixture('locked.pdf')],
  [
    'encrypted',
    'a.xlsx',
    () => Buffer.concat([OLD_OFFICE, Buffer.from('EncryptedPackage', 'utf16le')]),
  ],
  ['old-format', 'a.doc', () => OLD_OFFICE],
  ['old-format', 'a.xls', () => '<html><table></table></html>'],
  ['damaged', 'a.pdf', () => fixture('chinese.pdf').subarray(0, 300)],
  ['damaged', 'a.xlsx', () => fixture('report.xlsx').subarray(0, 3000)],
  ['damaged', 'a.xlsx', () => understate(workbook(HEADER.repeat(999)))],
  ['damaged', 'a.docx', () => understate(zip({ 'word/document.xml': '<a/>'.repeat(999) }))],
  ['unpacks-too-large', 'a.docx', () => zip({ 'word/document.xml': ' '.repeat(33 * 2 ** 20) })],
  ['too-many-columns', 'a.xlsx', () => workbook(row(1, 'r="XFD1048576"'))],
  ['too-complex', 'a.json', () => '['.repeat(999) + ']'.repeat(999)],
  [
    'too-many-cells',
    'a.json',
    () => JSON.stringify(Array.from({ length: 20_000 }, (_, at) => ({ [`k${at % 900}`]: 1 }))),
  ],
  ['bad-json', 'a.json', () => '{"a":'],
  ['unsupported', 'a.zip', () => zip({ 'a.txt': 'a' })],
  ['unsupported', 'a.bin', () => fixture('report.xlsx').subarray(60)],
])('refuses as %s: %s', async (code, name, content) => {
  await expect(read(name, content())).rejects.toMatchObject({ code: `attachment-${code}` });
});

test.each(
  [
    ['a.csv', `a,b\n${'x,1\n'.repeat(200_000)}`],
    ['a.xlsx', workbook(HEADER + row(1))],
    ['a.pdf', fixture('chinese.pdf')],
  ].map(([name, content]) => ({ name, content })),
)('reading $name lets other work run, and can be stopped', async ({ name, content }) => {
  const controller = new AbortController();
  const { key } = await keepBytes('visitor', [Buffer.from(content)]);
  setImmediate(() => controller.abort());
  await expect(readStoredFile('visitor', key, { name }, controller.signal)).rejects.toMatchObject({
    name: 'AbortError',
  });
});
