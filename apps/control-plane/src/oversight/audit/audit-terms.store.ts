import { Injectable } from '@nestjs/common';
import { Database } from '../../platform/database/database.ts';
import { withoutJit } from '../../platform/database/without-jit.ts';
import { argumentsSql } from './audit-arguments.store.ts';

/** One term of a search: its words, and their hashes as arguments would have them. */
export interface Term {
  words: string[];
  hashes?: number[];
}

export interface Conditions {
  sql: string[];
  values: Record<string, unknown>;
}

/** Each has an index that begins with the organisation. */
const named = [
  'target',
  'actor',
  'agent',
  'customer',
  'client',
  'account',
  'approved_by',
  'action',
];

/** Steps through an index from one value to the next, so it reads no more rows than there are values. */
const valuesOf = (column: string): string => `(
  WITH RECURSIVE known (value) AS (
    SELECT min(${column}) FROM audit_records WHERE org_id = :orgId
    UNION ALL
    SELECT (SELECT min(${column}) FROM audit_records WHERE org_id = :orgId AND ${column} > value)
    FROM known WHERE value IS NOT NULL)
  SELECT '${column}' AS field, value, value AS text FROM known)`;

const findNames = `
  SELECT term::integer - 1 AS term, field, array_agg(value) AS found
  FROM unnest(:patterns::text[]) WITH ORDINALITY terms (pattern, term) JOIN (
    ${named.map(valuesOf).join(' UNION ALL ')}
    UNION ALL SELECT 'user_id', id::text, name FROM users WHERE org_id = :orgId AND name IS NOT NULL
  ) names ON text ~* pattern GROUP BY 1, 2`;

/** Matches where a word begins, and whatever parts the words: `delete_issue` finds `delete-issue`. */
function patternOf({ words }: Term): string {
  return `(^|[^[:alnum:]])${words.join('[^[:alnum:]]*')}`;
}

/** Turns a search into exact conditions on `audit_records`, so that it needs no index of its own there. */
@Injectable()
export class AuditTermStore {
  constructor(private readonly database: Database) {}

  /** A record must hold each term, in one of its names or in its arguments. */
  async conditions(orgId: string, terms: Term[]): Promise<Conditions> {
    const names = await withoutJit(this.database, () =>
      this.database.query<{ term: number; field: string; found: string[] }>(findNames, {
        orgId,
        patterns: terms.map(patternOf),
      }),
    );
    const values: Conditions['values'] = {};
    const parameter = (value: unknown): string => {
      const name = `term${Object.keys(values).length}`;
      values[name] = value;
      return `:${name}`;
    };
    const sql = terms.map(({ hashes }, index) => {
      const ways = names
        .filter(({ term }) => term === index)
        .map(({ field, found }) => `${field} = ANY (${parameter(found)})`);
      if (hashes) ways.push(argumentsSql.haveWords(parameter(hashes)));
      return `(${ways.join(' OR ') || 'false'})`;
    });
    return { sql, values };
  }
}
