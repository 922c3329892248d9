import { closest, distance } from 'fastest-levenshtein';

const plain = (name: string): string => name.slice(0, 200).toLowerCase().replaceAll('-', '_');

/** The known name that a mistyped one may have meant. Nothing if none is like it. */
export function nearestName(typed: string, known: Iterable<string>): string | undefined {
  const byPlain = new Map([...known].map((name) => [plain(name), name]));
  const [word, names] = [plain(typed), [...byPlain.keys()]];
  if (names.length === 0) return undefined;
  const nearest = closest(word, names);
  // The start that paths share makes no two of them alike.
  const { length } = word.slice(word.lastIndexOf('/') + 1);
  const slips = Math.min(length / 2, Math.max(2, length / 3));
  if (distance(word, nearest) <= slips) return byPlain.get(nearest);
  const longer = names.find((name) => name.endsWith(`_${word}`) || name.startsWith(`${word}_`));
  return longer && byPlain.get(longer);
}

/** A sentence to follow a message, with its leading space, or nothing. */
export function nearestHint(typed: string, known: Iterable<string>): string {
  const nearest = nearestName(typed, known);
  return nearest ? ` The nearest is "${nearest}".` : '';
}
