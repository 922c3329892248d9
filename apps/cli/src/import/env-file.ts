import { parseEnv } from 'node:util';

/** Why a server cannot become a connector. The others are imported all the same. */
export class LeftOut extends Error {}

/** `.env` has no escapes, so the quotes are those that read back as the same value. */
function lineOf(name: string, value: string): string {
  const quotes = [...(/^[\w@%+=:,./-]*$/.test(value) ? [''] : []), "'", '"', '`'];
  const line = quotes
    .map((quote) => `${name}=${quote}${value}${quote}\n`)
    .find((text) => parseEnv(text)[name] === value);
  if (line) return line;
  throw new LeftOut(`.env cannot hold the value for ${name}, however it is quoted`);
}

export function variableName(words: string): string {
  const name = words
    .toUpperCase()
    .replace(/[^A-Z\d]+/g, '_')
    .replace(/^_|_$/g, '');
  return /^[A-Z]/.test(name) ? name : `V_${name}`;
}

/** The variables that an import adds to `.env`. It changes none that is there. */
export class NewVariables {
  readonly added = new Map<string, string>();
  /** The lines to append. */
  text = '';

  constructor(private readonly existing: Record<string, string>) {}

  /** Gives the name under which a secret is kept. An empty one is the person's to fill in. */
  keep(words: string, value: string): string {
    const base = variableName(words);
    let name = base;
    const isTaken = (): boolean =>
      value ? (this.held(name) ?? value) !== value : this.added.has(name);
    for (let count = 2; isTaken(); count++) name = `${base}_${count}`;
    return this.want(name, value);
  }

  /** For a variable that the file itself names. A value that `.env` has wins. */
  want(name: string, value: string): string {
    if (this.held(name) !== undefined) return name;
    this.text += lineOf(name, value);
    this.added.set(name, value);
    return name;
  }

  /** Runs `work`, and forgets what it added if it throws. */
  attempt<Result>(work: () => Result): Result {
    const { text } = this;
    const { size } = this.added;
    try {
      return work();
    } catch (error) {
      this.text = text;
      for (const name of [...this.added.keys()].slice(size)) this.added.delete(name);
      throw error;
    }
  }

  private held(name: string): string | undefined {
    return Object.hasOwn(this.existing, name) ? this.existing[name] : this.added.get(name);
  }
}
