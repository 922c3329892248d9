import { promisify } from 'node:util';
import { zstdCompress, zstdCompressSync, zstdDecompress, zstdDecompressSync } from 'node:zlib';

/** Shorter text would gain a few bytes, for more work than sealing it takes. */
const shortestCompressed = 512;
/** Longer text goes to the thread pool. For shorter, the hand-over costs more than the work. */
const longestInline = 64 * 1024;
const headerBytes = 4;

/** One chunk for all of the output spares a return to the event loop for every 16 KiB. */
const inOneChunk = (bytes: number): { chunkSize: number } => ({ chunkSize: bytes + 64 });

/** Gives the text's length in bytes and then zstd, or a length of 0 and then the text as it is. */
export async function compress(text: string): Promise<Buffer> {
  const bytes = Buffer.from(text);
  const header = Buffer.alloc(headerBytes);
  if (bytes.length < shortestCompressed) return Buffer.concat([header, bytes]);
  header.writeUInt32BE(bytes.length);
  const options = inOneChunk(bytes.length);
  const compressed =
    bytes.length > longestInline
      ? await promisify(zstdCompress)(bytes, options)
      : zstdCompressSync(bytes, options);
  return Buffer.concat([header, compressed]);
}

export async function decompress(packed: Buffer): Promise<string> {
  const length = packed.readUInt32BE();
  const data = packed.subarray(headerBytes);
  if (length === 0) return data.toString();
  const bytes =
    length > longestInline
      ? await promisify(zstdDecompress)(data, inOneChunk(length))
      : zstdDecompressSync(data, inOneChunk(length));
  return bytes.toString();
}
