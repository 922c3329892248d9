import { GangwayError } from '#contracts';
import type { ProjectSnapshot } from '#contracts/internal';
import { closedRoute, flowRoute } from '#policy';
import type { Toolbox } from '../../tools/toolbox/toolboxes.ts';

export function findFlow(
  { project, access }: Toolbox,
  name: string,
): ProjectSnapshot['flows'][number] {
  const flow = project.flows.find((candidate) => candidate.name === name);
  if (flow && !closedRoute(access.rules, flowRoute(name, flow.steps))) return flow;
  throw new GangwayError('not_found', `There is no flow "${name}" that you can run.`);
}
