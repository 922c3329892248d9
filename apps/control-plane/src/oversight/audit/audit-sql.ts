/** What a model step spends. Each is a column of a record, and its sum one of `usage` and `spend`. */
export const spent = [
  'input_tokens',
  'cached_input_tokens',
  'cache_write_tokens',
  'output_tokens',
  'cost',
];

export const defaultRetentionDays = 365;

/** Each organisation's `id`, its retention in `days`, and the `cutoff` before which nothing is kept. */
export const retentions = `(
  SELECT id, days, now() - days * interval '24 hours' AS cutoff
  FROM organisations LEFT JOIN audit_settings ON org_id = id,
    coalesce(retention_days, ${defaultRetentionDays}) days) retentions`;

/** The columns that a record has in every table, but for those that name people and the request. */
export const plainColumns = `id, at, org_id, project_id, user_id, run_id, type, action, door, client, decision,
  customer, agent, connector, account_id, account, call_id, target, rule, outcome, duration_ms, detail,
  provider_model, ${spent.join()}`;

const isTraceId = `length(request_id) = 32 AND ltrim(request_id, '0123456789abcdef') = ''`;

/** Stores the records of a query whose `request_id` is text. */
export function insertRecordsSql(from: string, people = 'actor, approved_by'): string {
  return `INSERT INTO audit_records (${plainColumns}, actor, approved_by, trace_id, other_request_id)
    SELECT ${plainColumns}, ${people}, CASE WHEN ${isTraceId} THEN request_id::uuid END,
      CASE WHEN NOT (${isTraceId}) THEN request_id END
    FROM ${from} ORDER BY at, id, org_id ON CONFLICT DO NOTHING`;
}

/** Every record, whether or not it has been moved to its partition yet. */
export const allRecords = `(
  SELECT ${plainColumns}, actor, approved_by, trace_id, other_request_id FROM audit_records UNION ALL
  SELECT ${plainColumns}, actor, approved_by, NULL::uuid, request_id FROM audit_unmoved)`;

/** What a record is found by. A value that most records have is left out, since no index helps with it. */
const tagged = {
  project_id: 'project_id',
  user_id: 'user_id',
  run_id: 'run_id',
  target: 'target',
  actor: 'actor',
  agent: 'agent',
  customer: 'customer',
  client: 'client',
  account: 'account',
  approved_by: 'approved_by',
  action: 'action',
  connector: 'connector',
  type: "nullif(type, 'call')",
  decision: "nullif(decision, 'allow')",
  outcome: "nullif(outcome, 'ok')",
  failed: "CASE WHEN outcome <> 'ok' THEN 'failed' END",
};
export type TaggedField = keyof typeof tagged;

/** A hash of an organisation, a field and a value. Hashes can collide, so compare the value too. */
export function tagSql(field: TaggedField, value: string, orgId = ':orgId::uuid'): string {
  const seed = `uuid_hash_extended(${orgId}, ${Object.keys(tagged).indexOf(field)})`;
  return field.endsWith('_id')
    ? `uuid_hash_extended(${value}::uuid, ${seed})`
    : `hashtextextended(${value}::text, ${seed})`;
}

/**
 * A record's tags. One inverted index on them serves every filter, in about two bytes for each.
 * A migration has this expression too, and the index is used only while the two are the same.
 */
export const tags = `array_remove(ARRAY[${Object.entries(tagged)
  .map(([field, value]) => tagSql(field as TaggedField, value, 'org_id'))
  .join(', ')}], NULL)`;
