import { type Holder, inTurns, takeTurnFor } from '#server';

// A file has up to 28 MB of base64, and no pass over that can be paused. So each goes by pieces.

/** A multiple of four, so that each piece decodes by itself. */
const pieceLength = 1024 * 1024;

function* slices(data: string): Generator<string> {
  for (let at = 0; at < data.length; at += pieceLength) yield data.slice(at, at + pieceLength);
}

async function* piecesOf(holder: Holder, data: string): AsyncGenerator<string> {
  await takeTurnFor(holder, data.length);
  yield* inTurns(holder, slices(data));
}

/** Gives nothing unless the text is plain base64. The decoder would skip what a provider refuses. */
export async function decoded(holder: Holder, data: string): Promise<Buffer | undefined> {
  const bytes = Buffer.allocUnsafe(Math.ceil(data.length / 4) * 3);
  let length = 0;
  for await (const piece of piecesOf(holder, data)) {
    const from = length;
    length += bytes.write(piece, from, 'base64');
    const followsPadding = from % 3 > 0;
    if (followsPadding || bytes.toString('base64', from, length) !== piece) return undefined;
  }
  return bytes.subarray(0, length);
}

/** The text's own bytes, ready to be sent in any number of requests. */
export function wirePieces(holder: Holder, data: string): Promise<Buffer[]> {
  return Array.fromAsync(piecesOf(holder, data), (piece) => Buffer.from(piece, 'latin1'));
}
