import { type ContentBlock, isJsonObject } from '#contracts';

type ImageType = 'image/png' | 'image/jpeg' | 'image/gif' | 'image/webp';

export interface Picture {
  mediaType: ImageType;
  /** Plain base64. */
  data: string;
}

/** Model APIs refuse larger images, and then every later message of the conversation too. */
const maxSide = 8000;
const maxBase64Length = 5_000_000;

type Size = [width: number, height: number];

function jpegSize(bytes: Buffer): Size | undefined {
  for (let at = 2; at + 9 < bytes.length && bytes[at] === 0xff;) {
    const marker = bytes[at + 1]!;
    // The start-of-frame markers are C0 to CF, but for three that mean something else.
    if (marker >> 4 === 0xc && ![0xc4, 0xc8, 0xcc].includes(marker)) {
      return [bytes.readUInt16BE(at + 7), bytes.readUInt16BE(at + 5)];
    }
    at += marker === 0xff ? 1 : 2 + bytes.readUInt16BE(at + 2);
  }
  return undefined;
}

function webpSize(bytes: Buffer): Size | undefined {
  if (bytes.length < 30) return undefined;
  const kind = bytes.toString('latin1', 12, 16);
  if (kind === 'VP8X') return [bytes.readUIntLE(24, 3) + 1, bytes.readUIntLE(27, 3) + 1];
  if (kind === 'VP8 ') return [bytes.readUInt16LE(26) & 0x3fff, bytes.readUInt16LE(28) & 0x3fff];
  const packed = bytes.readUInt32LE(21);
  return [(packed & 0x3fff) + 1, ((packed >> 14) & 0x3fff) + 1];
}

function identify(bytes: Buffer): [ImageType, Size | undefined] | undefined {
  const head = bytes.toString('latin1', 0, 12);
  if (head.startsWith('\x89PNG\r\n\x1a\n') && bytes.length > 24 && bytes.includes('IEND')) {
    return ['image/png', [bytes.readUInt32BE(16), bytes.readUInt32BE(20)]];
  }
  if (head.startsWith('\xff\xd8\xff')) return ['image/jpeg', jpegSize(bytes)];
  if (/^GIF8[79]a.{4}/s.test(head))
    return ['image/gif', [bytes.readUInt16LE(6), bytes.readUInt16LE(8)]];
  if (/^RIFF.{4}WEBP/s.test(head)) return ['image/webp', webpSize(bytes)];
  return undefined;
}

/** A picture with its true type, or the reason that no model would take it. */
export function checkImage(data: unknown): Picture | string {
  const text = typeof data === 'string' ? data.replace(/^data:[^,]{0,100},/, '') : '';
  if (text.length > maxBase64Length) return 'it is larger than 5 MB';
  const bytes = Buffer.from(text, 'base64');
  const [mediaType, size] = identify(bytes) ?? [];
  if (!mediaType) return 'it is not a whole PNG, JPEG, GIF or WebP';
  if (size?.some((side) => side === 0 || side > maxSide)) {
    return `its sides must be 1 to ${maxSide} pixels long`;
  }
  return { mediaType, data: bytes.toString('base64') };
}

/** The bytes of an embedded resource, as base64. */
export function blobIn({ type, resource }: ContentBlock): unknown {
  return type === 'resource' && isJsonObject(resource) ? resource.blob : undefined;
}

/** The picture in a block of either kind that can hold one. */
export function pictureIn(block: ContentBlock): Picture | undefined {
  const data = block.type === 'image' ? block.data : blobIn(block);
  const picture = data === undefined ? undefined : checkImage(data);
  return typeof picture === 'object' ? picture : undefined;
}
