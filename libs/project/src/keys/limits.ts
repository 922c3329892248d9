/** The operator's limits that bear on a project's files. */
export interface ProjectLimits {
  resource_file_bytes: number;
  resources_per_project: number;
  condition_bytes: number;
  condition_depth: number;
}

export const defaultProjectLimits: ProjectLimits = {
  resource_file_bytes: 1024 * 1024,
  resources_per_project: 5000,
  condition_bytes: 8 * 1024,
  condition_depth: 32,
};

export function tooLargeFile(limits: ProjectLimits): string {
  return `A resource file may hold ${limits.resource_file_bytes} bytes. Make it smaller.`;
}

export function tooManyResources(limits: ProjectLimits): string {
  return `A project may hold ${limits.resources_per_project} resources. Remove some, or split it.`;
}
