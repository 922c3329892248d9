import type { Resource, ResourceSource } from '#contracts';
import { defaultAgent, developerAgent, resourceKey } from '#contracts';
import { projectName } from './files.ts';
import { parseResource } from './parse-resource.ts';

const sources: ResourceSource[] = [
  { kind: 'project', name: projectName, source: '' },
  { kind: 'agent', name: defaultAgent, source: 'description: Answers questions with your tools.' },
  {
    kind: 'agent',
    name: developerAgent,
    source: "description: Helps admins with this project's connectors and policies.",
  },
];

let builtIn: Resource[] | undefined;

/** The given resources, plus `analyst`, `developer` and the project's settings where they have no file. */
export function builtInResources(resources: readonly Resource[]): Resource[] {
  builtIn ??= sources.map((source) => parseResource(source, { environment: 'prod' }).resource!);
  const keys = new Set(resources.map(resourceKey));
  return [...resources, ...builtIn.filter((resource) => !keys.has(resourceKey(resource)))];
}
