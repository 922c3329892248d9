import { promisify } from 'node:util';
import {
  zstdCompress,
  zstdCompressSync,
  zstdDecompress,
  zstdDecompressSync,
  type ZstdOptions,
} from 'node:zlib';

/** Shorter text would gain a few bytes, for more work than sealing it takes. */
const shortestCompressed = 256;
/** Longer text goes to the thread pool. For shorter, the hand-over costs more than the work. */
const longestInline = 64 * 1024;
const headerBytes = 4;

/**
 * What nearly every write of a journal says, so that none has to store it. Stored values point into
 * this text by their distance from its end, so it must never change.
 */
const dictionary = Buffer.from(
  '"epoch":{"model":"","prefix":"","facts":{"date":"20","memories":0,"memoryKey":"","down":[]},' +
    '"window":,"resultBytes":,"start":1,"messagesFrom":0,"reasoningFrom":1,"picturesFrom":0}}},' +
    '"origin":"anthropic/claude-{"type":"reasoning","text":"","structuredContent":{"' +
    '"parts":[{"type":"text","text":""}]}},{"type":"ended"}' +
    '{"format":2},{"type":"result","position":"0.0","outcome":{"result":{"content":[{"type":"text","text":"' +
    '"}],"isError":false}}},{"type":"value","position":"1","name":"model","value":{"origin":"openai_compatible/' +
    '","model":"","parts":[{"type":"call","id":"call_","alias":"","arguments":{"' +
    '"},"target":{"kind":"tool","path":"/mcp/","name":"","server":""}}]}},' +
    '{"type":"started","position":"1.0","path":"/mcp/","arguments":{""},"external":true}',
);

/** One chunk for all of the output spares a return to the event loop for every 16 KiB. */
const optionsFor = (bytes: number): ZstdOptions => ({ dictionary, chunkSize: bytes + 64 });

/** Gives the text's length in bytes and then zstd, or a length of 0 and then the text as it is. */
export async function compress(text: string): Promise<Buffer> {
  const bytes = Buffer.from(text);
  const header = Buffer.alloc(headerBytes);
  if (bytes.length < shortestCompressed) return Buffer.concat([header, bytes]);
  header.writeUInt32BE(bytes.length);
  const options = optionsFor(bytes.length);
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
      ? await promisify(zstdDecompress)(data, optionsFor(length))
      : zstdDecompressSync(data, optionsFor(length));
  return bytes.toString();
}
