export const placeholder = /\{([^{}/]+)\}/g;

/** Whether text is these pieces in order, with at least `gap` characters between each two. */
export function fitsPieces(text: string, pieces: string[], gap: number): boolean {
  const [first, last] = [pieces[0]!, pieces.at(-1)!];
  if (pieces.length === 1) return text === first;
  if (!text.startsWith(first) || !text.endsWith(last)) return false;
  let at = first.length;
  for (const piece of pieces.slice(1, -1)) {
    const found = text.indexOf(piece, at + gap);
    if (found < 0) return false;
    at = found + piece.length;
  }
  return at + gap <= text.length - last.length;
}

/** Many routers ignore case, and a doubled or final slash. */
export function segmentsOf(path: string): string[] {
  return path.toLowerCase().split(/[/\\]/).filter(Boolean);
}

/** A template's segments, each as the text around its placeholders. */
export function piecesOf(template: string): string[][] {
  return segmentsOf(template.split('?', 1)[0]!).map((segment) => segment.split(/\{[^{}]+\}/));
}

/** A last placeholder may take all the rest, such as a file's path, and few documents say so. */
export function isOpenEnded(segments: string[][]): boolean {
  return segments.at(-1)?.every((piece) => piece === '') ?? false;
}

export function fitsTemplate(segments: string[], template: string): boolean {
  const wanted = piecesOf(template);
  return (
    (isOpenEnded(wanted) ? wanted.length <= segments.length : wanted.length === segments.length) &&
    wanted.every((pieces, index) => fitsPieces(segments[index]!, pieces, 1))
  );
}

/** As a lenient server may read a path: decoded more than once. */
export function fullyDecoded(path: string): string {
  for (let round = 0; round < 4 && path.includes('%'); round++) {
    path = path.replace(/%([0-7][\da-f])/gi, (_all, hex: string) =>
      String.fromCharCode(parseInt(hex, 16)),
    );
  }
  return path;
}

/** Whether a segment is `.` or `..`. Java's servers drop what follows a `;`, and others trim. */
export function climbs(decodedPath: string): boolean {
  if (!decodedPath.includes('.')) return false;
  return decodedPath
    .split(/[/\\]/)
    .some((part) => /^\.\.?$/.test(part.split(/[;?#\0]/, 1)[0]!.trim()));
}
