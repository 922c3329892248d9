import { Topic } from '../../platform/events/events.ts';

export type RemovedOwner = { userId: string } | { projectId: string } | { orgId: string };

/** A user, project or organisation is about to be deleted, and the rows that it owns with it. */
export const ownerRemoving = new Topic<RemovedOwner>('owner removing');

/** A user, project or organisation has been suspended. */
export const ownerSuspended = new Topic<RemovedOwner>('owner suspended');
