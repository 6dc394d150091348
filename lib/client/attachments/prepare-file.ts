import { dropFile, findFile, keepFiles } from '@/lib/client/storage/files';
import { AppError } from '@/lib/core/errors/app-error';
import { attachError } from './attach-error';
import { checkFile, type FileRules } from './check-file';
import { type DraftFile, filesOf, setFiles, showFiles } from './draft-files';
import { uploadFile } from './post-file';

/** Takes a file that was picked, or listed by an earlier page, as far as its preview or its problem. */
export async function prepareFile(owner: string, id: string, rules: FileRules) {
  const file = filesOf(owner).find((one) => one.id === id);
  if (!file || (file.work && !file.problem)) return;
  const work = new AbortController();
  const { signal } = work;
  const changed = (change: Partial<DraftFile>) =>
    filesOf(owner).map((one) => (one.id === id ? { ...one, ...change } : one));
  const check = (mediaType: string) => {
    const others = filesOf(owner).filter((one) => one.id !== id && one.work && !one.problem);
    checkFile({ ...file, mediaType }, others, rules);
  };

  showFiles(owner, changed({ work, progress: 0, problem: undefined }));
  try {
    check(file.mediaType);
    const stored = file.blob ? await copyOf(file.blob, id) : await findFile(owner, file.key);
    if (!stored) throw attachError('attachment-gone');
    const { blob } = stored;
    if (stored.preview) return showFiles(owner, changed(stored));
    signal.throwIfAborted();
    // Stored before it goes up, so that a reload takes the upload up again.
    void keepFiles(owner, [stored]);
    setFiles(owner, changed({ blob }));

    const onProgress = (progress: number) => showFiles(owner, changed({ progress }));
    const { key, preview } = await uploadFile({ ...file, blob }, { ...rules, signal, onProgress });
    const mediaType = preview.image?.mediaType ?? file.mediaType;
    check(mediaType);
    void keepFiles(owner, [{ key, blob, preview }]);
    if (file.key !== key) void dropFile(owner, file.key);
    const isTwin = (one: DraftFile) =>
      one.id !== id && one.key === key && one.filename === file.filename;
    setFiles(
      owner,
      changed({ key, mediaType, preview }).filter((one) => !isTwin(one)),
    );
  } catch (error) {
    if (signal.aborted) return;
    if (!(error instanceof AppError)) throw error;
    showFiles(owner, changed({ problem: error.problem }));
  }
}

/** A picked file can't be read once it has changed on disk. */
async function copyOf(picked: Blob, key: string) {
  const bytes = await picked.arrayBuffer().catch((cause) => {
    throw attachError('attachment-unreadable', { cause });
  });
  return { key, blob: new Blob([bytes]), preview: undefined };
}

/** Cancels its upload too. Its bytes stay if they are among `sentKeys`, or attached under another name. */
export function removeFile(owner: string, { id, key, work }: DraftFile, sentKeys: string[]) {
  work?.abort();
  const others = filesOf(owner).filter((one) => one.id !== id);
  setFiles(owner, others);
  if (!sentKeys.includes(key) && !others.some((one) => one.key === key)) void dropFile(owner, key);
}
