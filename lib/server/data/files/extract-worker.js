// Runs in a thread of its own, so it is plain JavaScript and imports only packages.
import { parentPort, workerData } from 'node:worker_threads';

async function readPdf({ getDocumentProxy }, { bytes, cMapUrl, maxPages }) {
  const file = await getDocumentProxy(bytes, { cMapUrl, cMapPacked: true, verbosity: 0 });
  const pages = [];
  for (let number = 1; number <= file.numPages && file.numPages <= maxPages; number++) {
    const page = await file.getPage(number);
    const { items } = await page.getTextContent();
    pages.push(items.map(({ str = '', hasEOL }) => (hasEOL ? `${str}\n` : str)).join(''));
    page.cleanup();
  }
  return { pageCount: file.numPages, pages };
}

async function readDocx({ default: mammoth }, { bytes }) {
  const convertImage = mammoth.images.imgElement(() => ({ src: '' }));
  const options = { convertImage, includeEmbeddedStyleMap: false };
  return (await mammoth.convertToHtml({ buffer: bytes }, options)).value;
}

const [loading, read] =
  workerData.kind === 'pdf' ? [import('unpdf'), readPdf] : [import('mammoth'), readDocx];

// A library that doesn't load is the thread's error, and no fault of the file.
loading.then((library) =>
  read(library, workerData).then(
    (result) => parentPort.postMessage({ result }),
    (error) => parentPort.postMessage({ failure: `${error.name}: ${error.message}` }),
  ),
);
