import { parentPort, workerData } from 'node:worker_threads';
import { parseDocument } from './parse-document.js';

try {
  // Text is quicker for the other thread to take in than a copy of the objects.
  parentPort.postMessage({ json: JSON.stringify(parseDocument(workerData.bytes)) });
} catch (error) {
  parentPort.postMessage({ fault: error.message });
}
