import { storage } from '@/lib/client/storage/storage';

/** The request as it was sent. An imported conversation has none, as they aren't exported. */
export async function readRequest(conversationId: string, key: string) {
  const [outline] = await storage.readPieces(conversationId, [key]);
  if (!outline) return undefined;
  const fields = Object.entries(outline).map(async ([name, value]) => [
    name,
    Array.isArray(value) ? await storage.readPieces(conversationId, value) : value,
  ]);
  return Object.fromEntries(await Promise.all(fields)) as Record<string, unknown>;
}
