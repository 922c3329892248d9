import type { MigrationInterface, QueryRunner } from 'typeorm';

const ids = ['project_id', 'user_id', 'run_id'];
const texts = [
  ...['target', 'actor', 'agent', 'customer', 'client', 'account', 'approved_by', 'action'],
  ...['connector', "nullif(type, 'call')", "nullif(decision, 'allow')", "nullif(outcome, 'ok')"],
  "CASE WHEN outcome <> 'ok' THEN 'failed' END",
];
const tags = [...ids, ...texts].map(
  (value, at) =>
    `${ids.includes(value) ? 'uuid_hash_extended' : 'hashtextextended'}(${value}, uuid_hash_extended(org_id, ${at}))`,
);

const byCall = 'IDX_7e46668c6f2e14391b0ab8163f';

/** It reads no record, so it is quick at any size. `AuditMoveStore` moves them later. */
export class PartitionAudit1799094750945 implements MigrationInterface {
  readonly name = 'PartitionAudit1799094750945';

  async up(runner: QueryRunner): Promise<void> {
    const wasSetAside = await runner.hasTable('audit_unmoved');
    const statements = [
      `DROP INDEX "${byCall}"`,
      wasSetAside
        ? 'DROP TABLE audit_records'
        : 'ALTER TABLE audit_records RENAME TO audit_unmoved',
      `ALTER TABLE audit_unmoved ADD IF NOT EXISTS client text, ADD IF NOT EXISTS approved_by text,
         ADD IF NOT EXISTS account text, ADD IF NOT EXISTS call_id uuid`,
      `CREATE TABLE audit_records (LIKE audit_unmoved, trace_id uuid, PRIMARY KEY (org_id, at, id))
         PARTITION BY RANGE (at)`,
      // A control plane of 0.1.0 that still runs then leaves filing to a new one, which notes names and spend too.
      'ALTER TABLE audit_records RENAME request_id TO other_request_id',
      // Its sweep deletes by `ctid`, which would take a row of each partition.
      `CREATE FUNCTION refuse_ctid() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
         IF current_query() LIKE '%WHERE ctid%' THEN RAISE 'A ctid names a row in each partition of %', TG_TABLE_NAME; END IF;
         RETURN NULL; END $$`,
      'CREATE TRIGGER refuse_ctid BEFORE DELETE ON audit_records EXECUTE FUNCTION refuse_ctid()',
      `ALTER TABLE audit_unmoved ADD in_spend boolean NOT NULL DEFAULT ${!wasSetAside}`,
      `CREATE INDEX "${byCall}" ON audit_records (call_id) WHERE call_id IS NOT NULL`,
      // Each search reads all of the pending list.
      `CREATE INDEX audit_records_tags ON audit_records USING gin (array_remove(ARRAY[${tags.join()}], NULL))
         WITH (gin_pending_list_limit = 512)`,
      'CREATE TABLE audit_records_other PARTITION OF audit_records DEFAULT',
    ];
    for (const statement of statements) await runner.query(statement);
  }

  async down(): Promise<void> {
    throw new Error('Migrations go forward only. To go back, restore a backup.');
  }
}
