import { sendInParts } from '@/lib/client/reply/stored-objects';
import { findFile } from '@/lib/client/storage/files';
import { fileKey } from '@/lib/client/storage/records';
import { toolNameOf } from '@/lib/core/context/read-history';
import type { ChatRequest, FilePart, PostedPart } from '@/lib/core/protocol/chat-request';
import type { Deployment } from '@/lib/core/protocol/deployment';
import type { HeldData } from '@/lib/core/protocol/held-data';
import { objectsOf } from '@/lib/core/protocol/objects-of';

interface Resend {
  conversationId: string;
  deployment: Deployment;
  /** The keys that the server lacks. Without them everything goes, as the next request may reach another instance. */
  missing?: string[];
  /** Writes the request with the outputs of these results. */
  write(keys: string[]): ChatRequest;
  signal: AbortSignal;
}

/** A file or a result. Its stored objects will do, and failing those the file or the output that they were made from. */
interface Source {
  name: string;
  key: string;
  held?: HeldData;
  isFile: boolean;
}

/** What listing one object in a request takes. */
const LISTING_BYTES = 100;
const bytesOf = (json: unknown) => new Blob([JSON.stringify(json)]).size;

/** The request again, with the newest of what is missing that fits. `unsent` names the rest. */
export async function resendData({ conversationId, deployment, missing, write, signal }: Resend) {
  const attached = new Map<string, Blob>();
  const outputs: string[] = [];
  const bare = write([]);
  let room = deployment.maxRequestBytes - bytesOf(bare) - LISTING_BYTES;
  const isWanted = (key: string) => (missing?.includes(key) ?? true) && !attached.has(key);

  /** All of them or none. */
  async function attach(keys: string[]): Promise<boolean> {
    const files = await Promise.all(
      keys.filter(isWanted).map((key) => findFile(conversationId, key)),
    );
    if (!files.every((file) => file !== undefined)) return false;
    const bytes = files.reduce((sum, { blob }) => sum + blob.size + LISTING_BYTES, 0);
    if (bytes > room && !deployment.takesParts) return false;
    for (const { key, blob } of files) {
      if (bytes > room) await sendInParts(key, blob, signal);
      else attached.set(key, blob);
    }
    if (bytes <= room) room -= bytes;
    return true;
  }

  function addOutput({ key, held }: Source): boolean {
    if (!isWanted(key) || outputs.includes(key)) return true;
    const bytes = bytesOf(write([key])) - bytesOf(bare);
    if (held?.isCut || bytes > room) return false;
    room -= bytes;
    return outputs.push(key) > 0;
  }

  const sources = sourcesOf(bare).reverse();
  const unsent = new Set<string>();
  for (const source of sources) {
    const { key, held, isFile } = source;
    const objects = held ? objectsOf(held).map((object) => object.key) : [];
    const isSent =
      (objects.length > 0 && (await attach(objects))) ||
      (isFile ? await attach([key]) : addOutput(source));
    if (!isSent) unsent.add(source.name);
  }
  // A tool may be asked to upload the file itself.
  for (const { key, isFile } of sources) if (isFile) await attach([key]);

  const listed = [...attached].map(([key, { size }]) => ({ key, size }));
  return {
    request: { ...write(outputs), attached: listed },
    bytes: [...attached.values()],
    unsent: [...unsent],
  };
}

function sourcesOf({ messages, named }: ChatRequest): Source[] {
  return messages
    .flatMap<FilePart | PostedPart>(({ parts }) => parts)
    .flatMap((part): Source | [] => {
      if ('url' in part) {
        const key = fileKey(part);
        return {
          name: part.filename ?? key,
          key,
          held: named?.files.find((file) => file.key === key),
          isFile: true,
        };
      }
      const held = part.resultProviderMetadata?.data as HeldData | undefined;
      return held ? { name: toolNameOf(part) ?? '', key: held.key, held, isFile: false } : [];
    });
}
