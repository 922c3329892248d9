import { isExactNumber } from '#contracts';

const mark = '[hidden]';
/** Enough for a connector's credentials, and for the tokens that a session was lately sent. */
const maxRemembered = 64;

/** What encoders of JSON escape although they need not: Go's, PHP's and .NET's. */
const needlessEscapes: ((json: string) => string)[] = [
  (json) => json.replace(/[<>&]/g, (char) => `\\u00${hex(char)}`),
  (json) => json.replaceAll('/', '\\/'),
  (json) => json.replace(/[<>&+'`]/g, (char) => `\\u00${hex(char).toUpperCase()}`),
];

function hex(char: string): string {
  return char.charCodeAt(0).toString(16);
}

/** The ways in which a server may write a secret within its text. */
function spellings(secret: string): string[] {
  const json = JSON.stringify(secret).slice(1, -1);
  return [
    secret,
    // A header's bytes are read as Latin-1 by many servers.
    Buffer.from(secret).toString('latin1'),
    encodeURIComponent(secret.toWellFormed()),
    json,
    ...needlessEscapes.map((escape) => escape(json)),
  ];
}

/** The secrets that a server has been sent. It may quote any of them, in any message. */
export class Secrets {
  #known: string[] = [];
  /** Longest first, since one may hold another. */
  #spellings: string[] = [];

  add(secrets: readonly string[] = []): void {
    if (secrets.every((secret) => this.#known.includes(secret))) return;
    const kept = Math.max(maxRemembered, secrets.length);
    this.#known = [...new Set([...secrets, ...this.#known])].slice(0, kept);
    this.#spellings = [...new Set(this.#known.flatMap(spellings))].sort(
      (a, b) => b.length - a.length,
    );
  }

  hideInText(text: string): string {
    for (const spelling of this.#spellings) {
      if (text.includes(spelling)) text = text.replaceAll(spelling, mark);
    }
    return text;
  }

  /** Rewrites parsed JSON in place, keys too. It does not recurse, since any depth may come. */
  hideIn(parsed: unknown): void {
    if (this.#spellings.length === 0) return;
    for (const pending = [parsed]; pending.length > 0;) {
      const container = pending.pop();
      if (typeof container !== 'object' || container === null) continue;
      for (const key of Array.isArray(container) ? container.keys() : Object.keys(container)) {
        const value: unknown = Reflect.get(container, key);
        if (typeof value === 'object') pending.push(value);
        const isSecret = isExactNumber(value) && this.#known.includes(value.rawJSON);
        const safeValue =
          typeof value === 'string' ? this.hideInText(value) : isSecret ? mark : value;
        const safeKey = typeof key === 'string' ? this.hideInText(key) : key;
        if (safeKey !== key) Reflect.deleteProperty(container, key);
        if (safeKey !== key || safeValue !== value) Reflect.set(container, safeKey, safeValue);
      }
    }
  }
}
