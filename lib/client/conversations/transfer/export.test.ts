import { expect, onTestFinished, test, vi } from 'vitest';
import { openTab, startBrowser } from '@/e2e/support/simulated-browser';

test.each([
  ['export-failed', ({ storage }) => vi.spyOn(storage, 'readAllConversations')],
  ['export-too-large', () => vi.spyOn(Blob.prototype, 'arrayBuffer')],
])('an export that can’t be made says so: %s', async (code, spyOnFaultyPart) => {
  startBrowser();
  const tab = await openTab();
  const faulty = spyOnFaultyPart(tab).mockRejectedValue(new Error('Unreadable'));
  onTestFinished(() => faulty.mockRestore());
  await expect(tab.exportFile({ format: 'json' }, 'en')).rejects.toMatchObject({ code });
});
