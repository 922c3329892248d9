import { hash, randomUUID } from 'node:crypto';
import { z } from 'zod';
import {
  assertWithinMessage,
  type Attachment,
  attachmentPath,
  isJsonObject,
  isPdf,
  maxAttachmentBytes,
  maxPictureBytes,
  unattachable,
} from '#contracts';
import { checkImage, cleanText } from '#mcp';
import { type Holder, pauseIfLong, takeTurnFor, type UploadRoute } from '#server';
import { type Content, readText } from '../../agents/loop/attachments.ts';
import { decoded, wirePieces } from '../../agents/loop/base64.ts';
import { bytesPerToken, sum, tokensPerPicture } from '../../agents/models/sizes.ts';

/** A `file` part of a request. */
export interface SentFile {
  url?: string;
  filename?: string;
  mediaType?: string;
}

export interface Upload {
  file: Attachment;
  /** Base64. */
  data: string;
  content: Content;
}

const dataUrlStart = /^data:[^,]{0,200};base64,/;
/** A page is sent as its text and as a picture. */
const pageWeight = 2500 * bytesPerToken;
/** For a PDF whose list of pages is compressed. */
const usualPageBytes = 60_000;
/** More would fill any window, and take long to count. */
const mostPages = 10_000;

function listIn(value: unknown, key: string): unknown[] {
  return isJsonObject(value) && Array.isArray(value[key]) ? value[key] : [];
}

export const chatUploads: UploadRoute = {
  url: '/v1/chat',
  // A stock `useChat` sends earlier messages' files again, so there is room for as much of those.
  extraBytes: 2 * Math.ceil((maxAttachmentBytes * 4) / 3),
  tooLarge:
    "This request is too large. A message's files may have 20 MiB in all, and earlier messages need not be sent again.",
  fileBytesIn: (body) =>
    sum(
      listIn(body, 'messages').flatMap((message) => listIn(message, 'parts')),
      (part) =>
        isJsonObject(part) && part.type === 'file' && typeof part.url === 'string'
          ? part.url.length
          : 0,
    ),
};

function nameOf(filename = ''): string {
  return cleanText(filename.replace(/[\p{Cc}\p{Bidi_Control}]/gu, ''), 200) ?? 'Untitled';
}

/** Stands for a stored file in a request that resumes its turn, and is never stored itself. */
export function byNameAlone({ filename }: SentFile): Attachment {
  return { id: '', filename: nameOf(filename), mediaType: '', bytes: 0, weight: 0, digest: '' };
}

/** What a file is, by its bytes. Browsers go by its name, and Windows calls a CSV file Excel's. */
async function identify(
  holder: Holder,
  filename: string,
  claimedType: string,
  bytes: Buffer,
): Promise<Pick<Attachment, 'mediaType' | 'weight'> & { text?: string }> {
  if (isPdf(bytes)) {
    const marks = bytes.toString('latin1').matchAll(/\/Type\s{0,2}\/Page\b/g);
    const pages =
      marks.take(mostPages).toArray().length || Math.ceil(bytes.length / usualPageBytes);
    return { mediaType: 'application/pdf', weight: pages * pageWeight };
  }
  if (claimedType === 'application/pdf') throw unattachable(filename, 'it is not a PDF');
  const picture =
    bytes.length > maxPictureBytes
      ? `a picture may have ${maxPictureBytes / 1e6} MB, so scale it down`
      : checkImage(bytes.toString('base64'));
  if (typeof picture === 'object') {
    return { mediaType: picture.mediaType, weight: tokensPerPicture * bytesPerToken };
  }
  if (/^image\/(?!svg)/.test(claimedType)) throw unattachable(filename, picture);
  const text = await readText(holder, filename, bytes);
  await pauseIfLong();
  return { mediaType: 'text/plain', weight: Buffer.byteLength(text), text };
}

/** Checks a message's files. `stored` gives one that an edited message keeps. No URL is fetched. */
export async function readUploads(
  sent: SentFile[],
  holder: Holder,
  stored: (id: string) => Promise<string>,
): Promise<Upload[]> {
  const encoded: { filename: string; claimedType: string; data: string }[] = [];
  const sizes = sent.map(() => 0);
  assertWithinMessage(sizes);
  for (const [index, { url = '', filename: given, mediaType = '' }] of sent.entries()) {
    const filename = nameOf(given);
    const id =
      url.startsWith(attachmentPath) && z.uuid().safeParse(url.slice(attachmentPath.length)).data;
    const start = dataUrlStart.exec(url)?.[0].length;
    if (!id && !start) throw unattachable(filename, 'its url must be a data URL in base64');
    const data = id ? await stored(id) : url.slice(start);
    assertWithinMessage(sizes.fill(Buffer.byteLength(data, 'base64'), index, index + 1));
    encoded.push({ filename, claimedType: mediaType, data });
  }
  const uploads: Upload[] = [];
  for (const { filename, claimedType, data } of encoded) {
    const bytes = await decoded(holder, data);
    if (!bytes) throw unattachable(filename, 'its data is not base64');
    await takeTurnFor(holder, data.length);
    const digest = hash('sha256', bytes, 'base64url');
    await takeTurnFor(holder, data.length);
    const { text, ...found } = await identify(holder, filename, claimedType, bytes);
    uploads.push({
      file: { id: randomUUID(), filename, bytes: bytes.length, digest, ...found },
      data,
      content: text ?? (await wirePieces(holder, data)),
    });
  }
  return uploads;
}
