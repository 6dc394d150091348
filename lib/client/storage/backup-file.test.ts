import { expect, test } from 'vitest';
import { readBackupFile } from './backup-file';

test('an oversized file is refused without being read', async () => {
  await expect(readBackupFile({ size: 201 * 1024 * 1024 })).rejects.toThrow(/200 MB/);
});

test('a file in another encoding is refused rather than imported garbled', async () => {
  const shanghaiInGbk = new Uint8Array([0xc9, 0xcf, 0xba, 0xa3]);
  const file = new Blob(['{"format": "infly-chat", "version": 1, "note": "', shanghaiInGbk, '"}']);
  await expect(readBackupFile(file)).rejects.toMatchObject({ code: 'file-not-json' });
});
