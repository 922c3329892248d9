import { Injectable } from '@nestjs/common';
import { Database } from '../../platform/database/database.ts';
import { Operations } from '../../platform/operations/operations.ts';
import { Rates } from '../rates/rates.ts';
import { addBatchSql, batchOf } from './audit-batches.ts';
import { AuditFiling } from './audit-filing.ts';

const addBatch = addBatchSql('$1');

@Injectable()
export class AuditOperations {
  constructor(operations: Operations, database: Database, rates: Rates, filing: AuditFiling) {
    operations.handle('audit.write', async ({ records, counts }, { runtime }) => {
      await filing.admit(records.length);
      const batch = batchOf(records, (orgId) => runtime.serves(orgId));
      const [over] = await Promise.all([
        rates.add(runtime, counts),
        database.prepared(addBatch, [batch]),
      ]);
      return { over };
    });
  }
}
