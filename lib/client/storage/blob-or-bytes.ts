import type { StoredFile } from './records';

/** A private window in WebKit refuses to store a blob, but takes its bytes. */
export type KeptFile = Omit<StoredFile, 'blob'> & { blob: Blob | ArrayBuffer };

type Keep = (files: StoredFile[]) => Promise<KeptFile[]>;

const asBytes: Keep = (files) =>
  Promise.all(files.map(async (file) => ({ ...file, blob: await file.blob.arrayBuffer() })));

/** Blobs come first, as they can be read back without being loaded. */
export const writeBlobsOrBytes = <T>(write: (keep: Keep) => Promise<T>) =>
  write(async (files) => files).catch((error) => {
    if (error?.name !== 'UnknownError') throw error;
    return write(asBytes);
  });

export const withBlob = (file: KeptFile): StoredFile => ({ ...file, blob: new Blob([file.blob]) });
