import { Injectable } from '@nestjs/common';
import { developerAgent } from '#contracts';
import { developerOperations, type OperationRequest } from '#contracts/internal';
import { BuiltIns } from '../toolbox/built-ins.ts';
import { ControlPlane } from '../../platform/control-plane/control-plane.ts';

type Name = keyof typeof developerOperations;

const tools: Record<Name, { name: string; description: string }> = {
  'developer.list': {
    name: 'list-resources',
    description: "Lists the project's resources, and the names of its variables.",
  },
  'developer.read': {
    name: 'read-resource',
    description: 'Gives the YAML and the version of one resource. Secrets are left out.',
  },
  'developer.validate': {
    name: 'validate-resource',
    description: 'Checks a resource without saving it, and gives its problems and its diff.',
  },
  'developer.probe': {
    name: 'probe-connector',
    description:
      "Tests a connector's server with a handshake and a tool listing. It calls no tool.",
  },
  'developer.explain': {
    name: 'explain-policy',
    description: 'Says whether a person may call a tool, and which rule decides it.',
  },
  'developer.save': {
    name: 'propose-change',
    description:
      'Shows the admin a new version of one resource, and saves it if they approve. Validate it first, and never put a secret in it.',
  },
};

/** The built-in tools of the `developer` agent. The control plane does the work, and checks the role again. */
@Injectable()
export class DeveloperTools {
  constructor(builtIns: BuiltIns, controlPlane: ControlPlane) {
    for (const operation of Object.keys(tools) as Name[]) {
      const { name, description } = tools[operation];
      const saves = operation === 'developer.save';
      builtIns.register({
        path: `/lib/gangway/project/${name}`,
        description,
        input: developerOperations[operation].request,
        readOnly: !saves,
        ask: saves,
        quotes: operation === 'developer.probe' ? ({ connector }) => String(connector) : undefined,
        offered: (access, route) => access.projectAdmin && route.agent === developerAgent,
        run: (input, { caller }) =>
          controlPlane.call(operation, input as OperationRequest<Name>, caller),
      });
    }
  }
}
