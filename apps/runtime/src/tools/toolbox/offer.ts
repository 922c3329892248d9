import type { Access, ProjectSnapshot } from '#contracts/internal';
import type { Server } from './server.ts';
import type { Tool } from './tool.ts';

/** The tools that one route is offered for one user. */
export interface Offer {
  project: ProjectSnapshot;
  access: Access;
  /** The same array, under the same `key`, for all users who are offered the same tools. */
  tools: readonly Tool[];
  key: string;
  servers: Server[];
}
