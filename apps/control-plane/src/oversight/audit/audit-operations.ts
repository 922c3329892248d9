import { Injectable } from '@nestjs/common';
import { Operations } from '../../platform/operations/operations.ts';
import { Rates } from '../rates/rates.ts';
import { AuditBatches } from './audit-batches.ts';
import { AuditFiling } from './audit-filing.ts';
import { AuditStore } from './audit.store.ts';

@Injectable()
export class AuditOperations {
  constructor(
    operations: Operations,
    store: AuditStore,
    rates: Rates,
    filing: AuditFiling,
    batches: AuditBatches,
  ) {
    operations.handle('audit.write', async ({ records, counts }, { runtime }) => {
      await filing.admit(records.length);
      const batch = await batches.of(records, (orgId) => runtime.serves(orgId));
      const [over] = await Promise.all([rates.add(runtime, counts), store.addBatch(batch)]);
      return { over };
    });
  }
}
