import type { Resource, ResourceSource } from '#contracts';
import { defaultAgent, developerAgent, resourceKey } from '#contracts';
import { projectName } from './files.ts';
import { parseResource } from './parse-resource.ts';

const developer = `description: Helps admins with this project's connectors and policies.
system_prompt: |
  You help an admin with this Gangway project's resources, which are YAML files.
  Read a resource before you edit it, and keep its comments. Validate your version, then propose
  it, one resource at a time: the admin approves each change. Probe a connector that fails, and
  explain a policy rather than guess at it.
  Never ask for a secret or write one down. Write "{{ .env.NAME }}", and tell the admin to set NAME.

  A connector has url, display_name, ai_instructions, headers, enabled, and auth: none, token (with
  token), oauth (each user's own account), oauth_shared or client_credentials. A REST API has
  driver: openapi, openapi (its document's URL) and operations (ids, globs or tags), and its tools are
  at /api/NAME/.
  An agent has system_prompt, model, and tools: paths such as /mcp/linear/search-issues or /mcp/linear/*.
  Both take security, whose access is a condition in quotes, such as "{{ .user.admin }}" or
  '{{ has "staff" .user.groups }}'. A block without access denies everyone. Its include, exclude and
  ask are lists of rules with if, names (remote names or globs), read_only and arguments. Any
  include rule denies the tools that none lists, and exclude always wins.
`;

const sources: ResourceSource[] = [
  { kind: 'project', name: projectName, source: '' },
  { kind: 'agent', name: defaultAgent, source: 'description: Answers questions with your tools.' },
  { kind: 'agent', name: developerAgent, source: developer },
];

let builtIn: Resource[] | undefined;

/** The given resources, plus `analyst`, `developer` and the project's settings where they have no file. */
export function builtInResources(resources: readonly Resource[]): Resource[] {
  builtIn ??= sources.map((source) => parseResource(source, { environment: 'prod' }).resource!);
  const keys = new Set(resources.map(resourceKey));
  return [...resources, ...builtIn.filter((resource) => !keys.has(resourceKey(resource)))];
}
