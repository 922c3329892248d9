import { Injectable } from '@nestjs/common';
import { Database } from '../database/database.ts';
import { Operations } from '../internal/operations.ts';
import { Rates } from '../rates/rates.ts';
import { addBatchSql, batchOf } from './audit-batches.ts';

const addBatch = addBatchSql('$1');

@Injectable()
export class AuditOperations {
  constructor(operations: Operations, database: Database, rates: Rates) {
    operations.handle('audit.write', async ({ records, counts }, { runtime }) => {
      const batch = batchOf(records, (orgId) => runtime.serves(orgId));
      const [over] = await Promise.all([
        rates.add(runtime, counts),
        database.prepared(addBatch, [batch]),
      ]);
      return { over };
    });
  }
}
