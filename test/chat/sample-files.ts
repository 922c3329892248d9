import { crc32, deflateSync } from 'node:zlib';

/** A `file` part, as `useChat` makes it. */
export const filePart = (filename: string, mediaType: string, content: string | Buffer) => ({
  type: 'file' as const,
  filename,
  mediaType,
  url: `data:${mediaType};base64,${Buffer.from(content).toString('base64')}`,
});

function chunk(name: string, data: Buffer): Buffer {
  const whole = Buffer.concat([Buffer.alloc(4), Buffer.from(name), data, Buffer.alloc(4)]);
  whole.writeUInt32BE(data.length);
  whole.writeUInt32BE(crc32(whole.subarray(4, -4)), whole.length - 4);
  return whole;
}

/** Grey stripes. */
export function png(width = 8, height = 8): Buffer {
  const header = Buffer.from([0, 0, 0, 0, 0, 0, 0, 0, 8, 0, 0, 0, 0]);
  header.writeUInt32BE(width);
  header.writeUInt32BE(height, 4);
  const row = Buffer.from(
    Array.from({ length: width + 1 }, (_, x) => x && 80 + 40 * Math.floor((x * 4) / width)),
  );
  return Buffer.concat([
    Buffer.from('\x89PNG\r\n\x1a\n', 'latin1'),
    chunk('IHDR', header),
    chunk('IDAT', deflateSync(Buffer.concat(Array(height).fill(row)))),
    chunk('IEND', Buffer.of()),
  ]);
}

/** As much of a PDF as Gangway and the models' doubles look at. */
export function pdf(more = '', pages = 1): Buffer {
  return Buffer.from(`%PDF-1.7\n${'<< /Type /Page >>\n'.repeat(pages)}${more}\n%%EOF\n`);
}

export const pdfPart = (filename: string, content = pdf()) =>
  filePart(filename, 'application/pdf', content);
export const pngPart = (filename: string, content = png()) =>
  filePart(filename, 'image/png', content);
