const prefix = 'gangway:draft:';

/**
 * What one user has written and the server does not have. With an `owner` it outlasts a reload. It
 * ends with the tab, since the browser would keep it unsealed for whoever came next.
 */
export class Drafts {
  readonly #held = new Map<string, string>();

  constructor(private readonly owner?: string) {}

  get(name: string): string {
    const stored = (): string | null => sessionStorage.getItem(this.#key(name));
    return this.#held.get(name) ?? (this.owner && stored()) ?? '';
  }

  set(name: string, text: string): void {
    this.#held.set(name, text);
    if (!this.owner) return;
    sessionStorage.removeItem(this.#key(name));
    try {
      if (text) sessionStorage.setItem(this.#key(name), text);
    } catch {
      // It is too long to store, and stays in memory.
    }
  }

  #key(name: string): string {
    return `${prefix}${this.owner}:${name}`;
  }
}

/** A chat that has not begun has no id that lasts, and so goes without. */
export const draftNames = {
  composer: (conversationId = ''): string => `composer/${conversationId}`,
  unsent: (conversationId = ''): string => `unsent/${conversationId}`,
};

export function forgetDrafts(): void {
  for (const key of Object.keys(sessionStorage))
    if (key.startsWith(prefix)) sessionStorage.removeItem(key);
}
