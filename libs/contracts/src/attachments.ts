import { GangwayError } from './errors.ts';
import type { Integer } from './json.ts';

/** Of one message. */
export const maxAttachments = 10;
export const maxAttachmentBytes = 20 * 1024 * 1024;
/** Of one picture. As base64 it is 5 MB, past which several providers refuse it. */
export const maxPictureBytes = 3_750_000;

/** A stored message's `file` parts have this before their id, in place of a data URL. */
export const attachmentPath = '/v1/attachments/';

export const attachmentKinds = ['text', 'pictures', 'pdfs'] as const;
export type AttachmentKind = (typeof attachmentKinds)[number];

/** A file of a user's message. Its bytes are stored apart, so that no history carries them. */
export interface Attachment {
  id: string;
  filename: string;
  /** What its bytes say that it is. All text is `text/plain`, so that none is taken for a page. */
  mediaType: string;
  bytes: number;
  /** What a model's window is charged for all of it, in bytes of text. */
  weight: number;
  digest: string;
}

/** The attachments that a model reads. */
export interface Readable {
  kinds: AttachmentKind[];
  /** Its provider takes no GIF. */
  noGif?: boolean;
  /** Its provider's limits, where they are below those of a message. */
  maxPdfs?: Integer;
  maxPdfBytes?: Integer;
}

type FileFacts = Pick<Attachment, 'filename' | 'mediaType' | 'bytes'>;

export function fileKind({ mediaType }: Pick<Attachment, 'mediaType'>): AttachmentKind {
  if (mediaType === 'application/pdf') return 'pdfs';
  return mediaType.startsWith('image/') ? 'pictures' : 'text';
}

export function isPdf(bytes: Uint8Array): boolean {
  return /^\s*%PDF-\d/.test(new TextDecoder().decode(bytes.subarray(0, 1024)));
}

export function unattachable(filename: string, reason: string): GangwayError {
  return new GangwayError('invalid_request', `"${filename}" cannot be attached: ${reason}.`);
}

export function assertWithinMessage(sizes: number[]): void {
  if (sizes.length > maxAttachments) {
    throw new GangwayError('too_large', `A message holds at most ${maxAttachments} files.`);
  }
  if (sizes.reduce((total, size) => total + size, 0) > maxAttachmentBytes) {
    const most = maxAttachmentBytes / 1024 / 1024;
    throw new GangwayError('too_large', `A message's files may have ${most} MiB in all.`);
  }
}

const pieceBytes = 512 * 1024;

/**
 * A file's text, with plain line ends, in pieces between which its reader can pause. A code page is
 * refused and never guessed, since a wrong guess would change names and amounts in silence.
 */
export function* fileTextPieces(filename: string, bytes: Uint8Array): Generator<string> {
  const mark = ((bytes[0] ?? 0) << 8) | (bytes[1] ?? 0);
  const encoding = mark === 0xfffe ? 'utf-16le' : mark === 0xfeff ? 'utf-16be' : 'utf-8';
  const decoder = new TextDecoder(encoding, { fatal: true });
  const advice = 'save it as UTF-8 (in Excel, as "CSV UTF-8")';
  let [blank, afterReturn] = [true, false];
  for (let at = 0; at < bytes.length; at += pieceBytes) {
    const end = at + pieceBytes;
    let text: string | undefined;
    try {
      text = decoder.decode(bytes.subarray(at, end), { stream: end < bytes.length });
    } catch {
      if (!bytes.includes(0)) throw unattachable(filename, `its text is not UTF-8, so ${advice}`);
    }
    if (text === undefined || text.includes('\0')) {
      const reason = `it is no picture, PDF or text. Export it as one. If it is text, ${advice}`;
      throw unattachable(filename, reason);
    }
    blank &&= !text.trim();
    // `replace` would leave a chain of all its matches for the garbage collector to walk.
    yield text
      .slice(afterReturn && text.startsWith('\n') ? 1 : 0)
      .split(/\r\n?/)
      .join('\n');
    afterReturn = text.endsWith('\r');
  }
  if (blank) throw unattachable(filename, 'it is empty');
}

export function fileText(filename: string, bytes: Uint8Array): string {
  return [...fileTextPieces(filename, bytes)].join('');
}

const kindNames = { text: 'text files', pictures: 'pictures', pdfs: 'PDFs' };

/** What a model cannot read, if this file is such a one. `others` are sent with it. */
export function unreadable(
  { kinds, noGif, maxPdfs = Infinity, maxPdfBytes = Infinity }: Readable,
  file: FileFacts,
  others: readonly FileFacts[],
): string | undefined {
  const kind = fileKind(file);
  if (!kinds.includes(kind)) return kindNames[kind];
  if (noGif && file.mediaType === 'image/gif') return 'GIFs';
  if (kind !== 'pdfs') return undefined;
  if (file.bytes > maxPdfBytes) return `a PDF of over ${maxPdfBytes / 1e6} MB`;
  const pdfs = others.filter((other) => fileKind(other) === 'pdfs');
  return pdfs.length >= maxPdfs ? `more than ${maxPdfs} PDFs` : undefined;
}

/** Why a model cannot be sent a message with these files. */
export function whyUnreadable(
  model: string,
  readable: Readable,
  files: readonly FileFacts[],
): string | undefined {
  for (const [index, file] of files.entries()) {
    const what = unreadable(readable, file, files.slice(0, index));
    if (what) return `${model} cannot read ${what}. Remove "${file.filename}".`;
  }
  return undefined;
}

/** How long a body may take to send: at 256 kbit/s, a slow mobile connection's upload. */
export function uploadMs(bytes: number): number {
  return Math.ceil(bytes / 32);
}
