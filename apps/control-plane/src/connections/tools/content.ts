import { hash } from 'node:crypto';
import { canonicalJson } from '#contracts';
import type { Listing } from '#drivers';
import { inTurns } from '#server';
import type { ListingFacts } from './catalog.entity.ts';

/** A listing with its hashes. Neither the order of its tools nor that of their keys changes them. */
export interface Content {
  hash: string;
  facts: ListingFacts;
  instructions?: string;
  definitions: { name: string; hash: string; json: string }[];
}

export function digest(value: unknown): string {
  return hash('sha256', canonicalJson(value), 'base64url').slice(0, 27);
}

export async function contentOf(
  orgId: string,
  { tools, instructions, outdated, ...facts }: Listing,
): Promise<Content> {
  const definitions: Content['definitions'] = [];
  for await (const tool of inTurns([orgId], tools)) {
    definitions.push({ name: tool.name, hash: digest(tool), json: JSON.stringify(tool) });
  }
  const notes = facts.notes.map(digest).sort();
  const hash = digest([
    { ...facts, notes, instructions },
    definitions.map(({ hash }) => hash).sort(),
  ]);
  return { hash, facts, instructions, definitions };
}
