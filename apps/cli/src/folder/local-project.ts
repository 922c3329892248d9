import type { Resource, ResourceKind } from '#contracts';
import { ProjectState, type StoredResource } from '#control-plane/projects/resources/project-state';
import { Egress } from '#egress';
import type { Project } from '#project';
import type { BridgeAddress } from '#server/settings';
import { localEgress, localOrg } from '../servers/local-egress.ts';
import { readSettings } from '../servers/read-settings.ts';

const local = {
  id: 'local',
  slug: 'local',
  orgId: 'local',
  orgSlug: localOrg,
  orgName: 'local',
  suspended: false,
};

/** One resource of a folder as a control plane would hold it, under the egress policy of `gangway dev`. */
export function localProject<Kind extends ResourceKind>(
  project: Project,
  resource: Resource<Kind>,
  bridge?: BridgeAddress,
): { state: ProjectState; stored: StoredResource<Kind>; egress: Egress } {
  const stored = { ...resource, id: resource.name, version: 0 };
  return {
    state: new ProjectState(local, [stored as StoredResource], project.env, new Set()),
    stored,
    egress: new Egress(localEgress(readSettings().mcp_client, bridge)),
  };
}

/** Adds the remedy to a message about a template that reads a user, where none was named. */
export function withUserHint(message: string, user: object | undefined): string {
  return !user && message.includes('.user') ? `${message} Name a mock user with --user.` : message;
}
