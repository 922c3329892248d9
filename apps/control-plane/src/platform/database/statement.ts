import { hash } from 'node:crypto';
import { LRUCache } from 'lru-cache';

/** A statement with named parameters, in the form that PostgreSQL takes. */
interface Statement {
  text: string;
  /** The names of `$1`, `$2` and so on. */
  parameters: string[];
  /** To prepare it under. A pooler may hand over another node's session, so it follows the text. */
  name: string;
}

/** Literals, quoted names and comments match first, so that a colon inside them stays as it is. */
const tokens = /'[^']*'|"[^"]*"|--.*|(?<![:\w]):([a-z]\w*)/gi;

function compile(source: string): Statement {
  const parameters: string[] = [];
  const text = source.replace(tokens, (token, name?: string) =>
    name ? `$${parameters.indexOf(name) + 1 || parameters.push(name)}` : token,
  );
  return { text, parameters, name: hash('sha256', text, 'base64url') };
}

const statements = new LRUCache<string, Statement>({ max: 2000, memoMethod: compile });

/** Replaces each `:name` by a position, and lists the values in that order. */
export function bind(source: string, named: object): Statement & { values: unknown[] } {
  const { text, parameters, name } = statements.memo(source);

  const values = parameters.map((parameter) => {
    if (parameter in named) return (named as Record<string, unknown>)[parameter];
    throw new Error(`No value was given for :${parameter} in: ${source}`);
  });
  return { text, parameters, name, values };
}
