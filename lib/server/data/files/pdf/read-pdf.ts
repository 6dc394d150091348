import { getDocumentProxy, getResolvedPDFJS } from 'unpdf';
import { note } from '@/lib/core/data/reading/notes';
import { fileError } from '@/lib/core/errors/file';
import { appFile } from '@/lib/server/runtime/app-file';
import type { FileDocument } from '../common/file-reading';
import { checkCount } from '../common/limits';
import { layOutPage, type Piece } from './lay-out-page';

type PdfPage = Awaited<ReturnType<Awaited<ReturnType<typeof getDocumentProxy>>['getPage']>>;

/** Radicals and ligatures, which PDFs give in place of the characters that people search for. */
const LOOKALIKES = /[\u2f00-\u2fdf\uf900-\ufb06]/g;
/** What comes of a font that doesn't say which letters it draws. */
const GARBLED = /[^\P{Cc}\s]|\p{Co}|\ufffd/gu;
/** A watermark or a stamp has less text than this. */
const STAMP_CHARACTERS = 120;

export async function readPdf(bytes: Uint8Array): Promise<FileDocument> {
  // Without these tables, Chinese in a font that the PDF doesn't carry reads as nothing.
  const cMapUrl = `${appFile('node_modules/pdfjs-dist/cmaps')}/`;
  const file = await getDocumentProxy(new Uint8Array(bytes), {
    cMapUrl,
    cMapPacked: true,
    verbosity: 0,
  }).catch((cause) => {
    throw cause.name === 'PasswordException' ? fileError('attachment-encrypted') : cause;
  });
  checkCount('pages', file.numPages);

  const pages: string[] = [];
  const unread = {
    'pages-without-text': [] as number[],
    'pages-garbled': [] as number[],
    'pages-mostly-picture': [] as number[],
  };
  // Looking for a picture decodes it, so pages with the same stamp are judged by the first.
  const stamps = new Map<string, boolean>();
  for (let number = 1; number <= file.numPages; number++) {
    const page = await file.getPage(number);
    const text = layOutPage(await piecesOf(page)).replace(LOOKALIKES, (form) =>
      form.normalize('NFKC'),
    );
    const isGarbled = (text.match(GARBLED)?.length ?? 0) > text.replace(/[\s|]/g, '').length / 4;
    const stamp = [...new Set(text.replace(/\d/g, '').split(/[\s|]+/))].join(' ');
    if (text && stamp.length < STAMP_CHARACTERS && !stamps.has(stamp))
      stamps.set(stamp, await isMostlyPicture(page));
    const fault = !text
      ? 'pages-without-text'
      : isGarbled
        ? 'pages-garbled'
        : stamps.get(stamp) && 'pages-mostly-picture';
    if (fault) unread[fault].push(number);
    pages.push(isGarbled ? '' : text);
    page.cleanup();
  }
  await file.destroy();

  if (Object.values(unread).flat().length === pages.length) throw fileError('attachment-scanned');
  const notes = Object.entries(unread).flatMap(([name, numbers]) =>
    numbers.length > 0 ? note(name as keyof typeof unread, { pages: numbers.join(', ') }) : [],
  );
  return { pages, paged: true, notes };
}

/** The page's text, with what was typed into each of its fields right after the label nearest to it. */
async function piecesOf(page: PdfPage): Promise<Piece[]> {
  const { Util } = await getResolvedPDFJS();
  const view = page.getViewport({ scale: 1 });
  const pieces = (await page.getTextContent()).items.flatMap((item): Piece | [] => {
    if (!('str' in item)) return [];
    const [across = 1, slant = 0, lean = 0, down = 1, x = 0, y = 0] = Util.transform(
      view.transform,
      item.transform,
    );
    return {
      text: item.str,
      x,
      y,
      width: item.width,
      size: Math.hypot(lean, down),
      endsLine: item.hasEOL,
      isLevel: Math.abs(slant) < across / 20,
    };
  });

  const labels = pieces.filter(({ text }) => text.trim());
  for (const {
    fieldValue,
    fieldName,
    alternativeText,
    checkBox,
    radioButton,
    buttonValue,
    hidden,
    subtype,
    contentsObj,
    rect,
  } of await page.getAnnotations()) {
    const isTicked = checkBox
      ? fieldValue && fieldValue !== 'Off'
      : radioButton && fieldValue === buttonValue;
    const value =
      checkBox || radioButton
        ? isTicked && `☑ ${fieldValue}`
        : subtype === 'FreeText'
          ? contentsObj?.str
          : [fieldValue ?? []].flat().join(', ');
    if (!value || hidden) continue;
    const [x = 0, y = 0] = view.convertToViewportPoint(rect[0], rect[1]);
    const distance = (label: Piece) =>
      Math.abs(label.y - y) * 5 + Math.max(label.x - x, x - label.x - label.width, 0);
    const label = labels.reduce<Piece | undefined>(
      (best, one) => (!best || distance(one) < distance(best) ? one : best),
      undefined,
    );
    const text = `[${[alternativeText || fieldName, value].filter(Boolean).join(': ')}]`;
    if (label) label.text += ` ${text}`;
    else pieces.push({ text, x, y, width: 0, size: 10, endsLine: true, isLevel: false });
  }
  return pieces;
}

async function isMostlyPicture(page: PdfPage): Promise<boolean> {
  const { OPS } = await getResolvedPDFJS();
  const { width, height } = page.getViewport({ scale: 1 });
  const { fnArray, argsArray } = await page.getOperatorList();
  // A picture is drawn in a unit square, so its area is the factor by which areas are scaled.
  const scales = [1];
  let covered = 0;
  for (const [at, operation] of fnArray.entries()) {
    const scale = scales.at(-1) ?? 1;
    if (operation === OPS.save) scales.push(scale);
    else if (operation === OPS.restore) scales.pop();
    else if (operation === OPS.transform) {
      const [a, b, c, d] = argsArray[at];
      scales.splice(-1, 1, scale * Math.abs(a * d - b * c));
    } else if (
      [OPS.paintImageXObject, OPS.paintInlineImageXObject, OPS.paintImageMaskXObject].includes(
        operation,
      )
    )
      covered += scale;
  }
  return covered > width * height * 0.6;
}
