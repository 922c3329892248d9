import { Injectable } from '@nestjs/common';
import { Lifecycle } from '#server';
import { Database } from '../../platform/database/database.ts';
import { sweep } from '../../platform/database/sweep.ts';
import { withoutJit } from '../../platform/database/without-jit.ts';
import { argumentsSql } from './audit-arguments.store.ts';
import { type TaggedField, tags, tagSql } from './audit-sql.ts';

/** One term of a search: its words, and their hashes as arguments would have them. */
export interface Term {
  words: string[];
  hashes?: number[];
}

export interface Conditions {
  sql: string[];
  values: Record<string, unknown>;
}

const named: TaggedField[] = [
  'target',
  'actor',
  'agent',
  'customer',
  'client',
  'account',
  'approved_by',
  'action',
];

const namesOf = (field: TaggedField): string => `
  SELECT org_id, project_id, ${field === 'actor' ? '' : 'NULL::uuid AS'} user_id, '${field}' AS field, ${field} AS value,
    ${tagSql(field, field, 'org_id')} AS tag, max(at) AS at
  FROM different WHERE ${field} IS NOT NULL GROUP BY 1, 2, 3, 5`;

/** The rows of `audit_names` that these records call for. */
const namesIn = (records: string): string => `
  WITH different AS (
    SELECT org_id, project_id, user_id, ${named.join()}, max(at) AS at FROM ${records}
    GROUP BY org_id, project_id, user_id, ${named.join()})
  ${named.map(namesOf).join(' UNION ALL ')}`;

const isSameName = `known.tag = seen.tag AND (known.org_id, known.field, known.value, known.project_id, known.user_id)
  IS NOT DISTINCT FROM (seen.org_id, seen.field, seen.value, seen.project_id, seen.user_id)`;

/** The part of a statement that notes the names in its `filed` records. Each is written once a day at most. */
export const addNamesSql = `unnoted AS (
    SELECT * FROM (${namesIn('filed')}) seen WHERE NOT EXISTS (
      SELECT FROM audit_names known WHERE ${isSameName} AND known.at > seen.at - interval '24 hours' OFFSET 0)
  ), outdated AS (
    DELETE FROM audit_names WHERE id = ANY (ARRAY(SELECT old.id FROM unnoted seen, LATERAL (
      SELECT id FROM audit_names known WHERE ${isSameName} FOR UPDATE SKIP LOCKED) old))
  ), noted AS (
    INSERT INTO audit_names (org_id, project_id, user_id, field, value, tag, at) SELECT * FROM unnoted
  )`;

/** Tags go as text, since a number cannot hold them. */
const findNames = `
  SELECT term::integer - 1 AS term, field, array_agg(value) AS found, array_agg(tag::text) AS tags
  FROM unnest(:patterns::text[]) WITH ORDINALITY terms (pattern, term) JOIN (
    SELECT field, value, tag, value AS text FROM audit_names WHERE org_id = :orgId
    UNION ALL SELECT field, value, tag, value FROM (${namesIn('audit_unmoved WHERE org_id = :orgId')}) unmoved
    UNION ALL SELECT 'user_id', id::text, ${tagSql('user_id', 'id')}, name FROM users
      WHERE org_id = :orgId AND name IS NOT NULL
  ) names ON text ~* pattern GROUP BY 1, 2`;

/** A term that more calls' arguments hold is common enough to be met by reading the newest records. */
const maxListedCalls = 2000;

interface Found {
  term: number;
  field: string;
  found: string[];
  tags: string[];
}

/** Matches where a word begins, and whatever parts the words: `delete_issue` finds `delete-issue`. */
function patternOf({ words }: Term): string {
  return `(^|[^[:alnum:]])${words.join('[^[:alnum:]]*')}`;
}

/** Turns a search into exact conditions on `audit_records`, so that it needs no index of its own there. */
@Injectable()
export class AuditTermStore {
  constructor(
    private readonly database: Database,
    private readonly lifecycle: Lifecycle,
  ) {}

  /** A record must hold each term, in one of its names or in its arguments. */
  async conditions(orgId: string, terms: Term[]): Promise<Conditions> {
    const patterns = terms.map(patternOf);
    const names = await withoutJit(this.database, () =>
      this.database.query<Found>(findNames, { orgId, patterns }),
    );
    const values: Conditions['values'] = {};
    const parameter = (value: unknown): string => {
      const name = `term${Object.keys(values).length}`;
      values[name] = value;
      return `:${name}`;
    };
    const sql: string[] = [];
    for (const [index, { hashes }] of terms.entries()) {
      const ways = names
        .filter(({ term }) => term === index)
        .map(
          (name) =>
            `${name.field} = ANY (${parameter(name.found)}) AND ${tags} && ${parameter(name.tags)}::bigint[]`,
        );
      const calls = hashes ? await this.callsWith(orgId, hashes) : [];
      if (calls.length > maxListedCalls) ways.push(argumentsSql.haveWords(parameter(hashes)));
      else if (calls.length > 0) {
        const [times, ids] = [calls.map(({ at }) => at), calls.map(({ id }) => id)];
        ways.push(`at = ANY (${parameter(times)}) AND id = ANY (${parameter(ids)})`);
      }
      sql.push(`(${ways.join(' OR ') || 'false'})`);
    }
    return { sql, values };
  }

  deleteBefore(orgId: string, cutoff: Date): Promise<void> {
    const { database, lifecycle } = this;
    const old = `SELECT ctid FROM audit_names doomed
      WHERE org_id = :orgId AND at < :cutoff::timestamptz - interval '24 hours'`;
    return sweep({ database, lifecycle }, 'audit_names', old, { orgId, cutoff });
  }

  private callsWith(orgId: string, hashes: number[]): Promise<{ at: Date; id: string }[]> {
    return this.database.query(`${argumentsSql.withWords(':hashes')} LIMIT ${maxListedCalls + 1}`, {
      orgId,
      hashes,
    });
  }
}
