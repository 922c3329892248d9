import { doorAgents, GangwayError } from '#contracts';
import type { ProjectSnapshot } from '#contracts/internal';
import { decideAccess } from '#policy';
import type { Toolbox } from '../../tools/toolbox/toolboxes.ts';

export function findFlow(
  { project, access }: Toolbox,
  name: string,
): ProjectSnapshot['flows'][number] {
  const flow = project.flows.find((candidate) => candidate.name === name);
  if (flow && decideAccess(access.rules, `flow/${name}`, doorAgents.flow).decision !== 'deny')
    return flow;
  throw new GangwayError('not_found', `There is no flow "${name}" that you can run.`);
}
