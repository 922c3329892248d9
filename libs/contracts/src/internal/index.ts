import type { z } from 'zod';
import { accessOperations } from './access.ts';
import { approvalOperations } from './approvals.ts';
import { auditOperations } from './audit.ts';
import { catalogOperations } from './catalog.ts';
import { credentialOperations } from './credentials.ts';
import { developerOperations } from './developer.ts';
import { leaseOperations } from './leases.ts';
import { resultOperations } from './results.ts';
import { runOperations } from './runs.ts';

export * from './access.ts';
export * from './approvals.ts';
export * from './audit.ts';
export * from './catalog.ts';
export * from './changes.ts';
export * from './credentials.ts';
export * from './developer.ts';
export * from './leases.ts';
export * from './operation.ts';
export * from './runs.ts';

/** Everything that a runtime can ask of the control plane. */
export const operations = {
  ...accessOperations,
  ...approvalOperations,
  ...auditOperations,
  ...catalogOperations,
  ...credentialOperations,
  ...developerOperations,
  ...leaseOperations,
  ...resultOperations,
  ...runOperations,
};

export type Operations = typeof operations;
export type OperationName = keyof Operations;
export type OperationRequest<N extends OperationName> = z.input<Operations[N]['request']>;
export type ParsedRequest<N extends OperationName> = z.output<Operations[N]['request']>;
export type OperationAnswer<N extends OperationName> = NonNullable<Operations[N]['answer']>;
