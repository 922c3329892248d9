/** A form's control, as far as wording a fault needs it. */
export interface NamedControl {
  /** The API's key for it, in snake case or camel case. */
  name: string;
  label: string;
  /** A select's labels, by value. */
  options?: Record<string, string>;
}

export interface PlacedFaults {
  /** By the control's name. */
  at: Record<string, string | undefined>;
  /** Those about no one control. */
  rest: string[];
}

/** `tools[2] must be…`, `domains.0: must be…` or `slug: There is…` */
const leadingKey = /^([a-z]\w*)(?:\[(\d+)\]|\.(\d+))?((?:\.[^\s:.]+)*)(:?) (.*)$/;
const snakeCase = /(?<![\w"/.-])[a-z]+(?:_[a-z]+)+(?![\w"/-])/g;
const capitalise = (word: string): string => word.charAt(0).toUpperCase() + word.slice(1);
const plain = (key: string): string => key.replaceAll('_', '').toLowerCase();

/**
 * A message about one input begins with its key. This sorts such messages to their controls, and
 * puts the form's labels in place of keys.
 */
export function placeFaults(text: string, controls: NamedControl[]): PlacedFaults {
  const byKey = new Map(controls.map((control) => [plain(control.name), control]));
  const placed: PlacedFaults = { at: {}, rest: [] };
  for (const message of text.split(/\n|; (?=[a-z][\w.]*: )/).filter(Boolean)) {
    const [, key = '', index, otherIndex, inner, colon, said = ''] = leadingKey.exec(message) ?? [];
    const control = byKey.get(plain(key));
    const reword = (words: string): string =>
      words.replace(
        snakeCase,
        (word) => control?.options?.[word] ?? byKey.get(plain(word))?.label ?? word,
      );
    if (!control) {
      placed.rest.push(reword(message));
      continue;
    }
    const position = index ?? otherIndex;
    const part = position ? `Entry ${Number(position) + 1}` : inner?.slice(1);
    const whole =
      !colon || said.startsWith('must ')
        ? `${part || control.label} ${reword(said)}`
        : part
          ? `${part}: ${reword(said)}`
          : reword(said).replace(/^[a-z]+ /, capitalise);
    const sentence = /[.?!]$/.test(whole) ? whole : `${whole}.`;
    placed.at[control.name] = [placed.at[control.name], sentence].filter(Boolean).join(' ');
  }
  return placed;
}
