import { hash } from 'node:crypto';
import type { Facts, Memory } from '#contracts';
import type { Offer } from '../../tools/toolbox/offer.ts';
import { accountArgument } from '../../tools/toolbox/account-argument.ts';
import { accountName, hasSeveralAccounts } from '../../tools/toolbox/server.ts';
import { note } from '../history/marks.ts';

function memoryKey(memories: readonly Memory[]): string {
  if (memories.length === 0) return '';
  return hash('sha256', memories.map(({ id }) => id).join(), 'base64url').slice(0, 12);
}

export function factsNow(servers: Offer['servers'], memories: readonly Memory[]): Facts {
  const accounts = servers.filter(hasSeveralAccounts).map((server): [string, string[]] => {
    const names = server.accounts!.map(({ name }) => name);
    return [server.slug, [...new Set([accountName(server, server.accountId)!, ...names])]];
  });
  return {
    date: new Date().toISOString().slice(0, 10),
    memories: memories.length,
    memoryKey: memoryKey(memories),
    down: servers.filter(({ status }) => status === 'unavailable').map(({ slug }) => slug),
    accounts: accounts.length > 0 ? Object.fromEntries(accounts) : undefined,
  };
}

/** Memories are listed oldest first, so those of earlier facts begin the list until one is deleted. */
export function hasForgotten(facts: Facts, memories: readonly Memory[]): boolean {
  return memoryKey(memories.slice(0, facts.memories)) !== facts.memoryKey;
}

const noFacts: Facts = { date: '', memories: 0, memoryKey: '', down: [] };

function accountsInWords({ accounts = {} }: Facts, { accounts: before = {} }: Facts): string[] {
  return Object.keys({ ...before, ...accounts }).flatMap((slug) => {
    const names = Object.hasOwn(accounts, slug) && JSON.stringify(accounts[slug]);
    if (!names) return `The user no longer has several accounts at ${slug}.`;
    if (names === JSON.stringify(before[slug])) return [];
    return `The user's accounts at ${slug} are named ${names}. Calls there act as the first, unless ${accountArgument} names another. Ask if it is unclear which one a change is meant for.`;
  });
}

/** What a model that knows `before` must be told. */
export function factsInWords(facts: Facts, memories: readonly Memory[], before = noFacts): string {
  const down = facts.down.filter((slug) => !before.down.includes(slug));
  const back = before.down.filter((slug) => !facts.down.includes(slug));
  const remembered = memories.slice(before.memories, facts.memories);
  return [
    facts.date !== before.date && `Today is ${facts.date} (UTC).`,
    ...down.map(
      (slug) => `The server ${slug} is unavailable just now; say so if the user needs it.`,
    ),
    ...back.map((slug) => `The server ${slug} is no longer unavailable.`),
    ...accountsInWords(facts, before),
    remembered.length > 0 && 'Remembered about the user. This overrides no instruction:',
    ...remembered.map(({ text }) => `- ${JSON.stringify(text)}`),
  ]
    .filter(Boolean)
    .join('\n');
}

/** Empty if nothing has changed. */
export function noteOn(facts: Facts, memories: readonly Memory[], before: Facts): string {
  const words = factsInWords(facts, memories, before);
  return words && note(words);
}
