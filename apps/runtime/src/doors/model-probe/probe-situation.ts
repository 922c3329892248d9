import { userAttributes } from '#contracts';
import type { Access, ProjectSnapshot } from '#contracts/internal';
import type { Situation } from '../../agents/prompt/epochs.ts';
import type { Item } from '../../agents/history/history.ts';
import { indexProject } from '../../tools/toolbox/tool-index.ts';
import type { Tool } from '../../tools/toolbox/tool.ts';

/** The probe's own, so that it sends the provider nothing of a real project or person. */
const project: ProjectSnapshot = {
  ...{ id: '', slug: '', orgId: '', orgSlug: '', displayName: 'a locker room' },
  ...{ embedOrigins: [], suggestedPrompts: [], budgets: [], connectors: [], models: [] },
  ...{ agents: [], flows: [], mcpServers: [] },
  functions: [
    {
      name: 'get-code',
      description: 'Gives the code of a locker.',
      inputSchema: {
        type: 'object',
        properties: { locker: { type: 'string', description: 'Its name.' } },
        required: ['locker'],
      },
      readOnly: true,
      code: '',
    },
  ],
};

const access: Access = {
  kind: 'anonymous',
  user: userAttributes({ id: 'probe', embed: false }, {}),
  projectAdmin: false,
  rules: [],
  connectors: [],
};

/** It never runs: the probe answers its calls. */
export const codeTool = [...indexProject(project).functions.values()][0]!;

export function probeSituation(items: readonly Item[], tools: readonly Tool[]): Situation {
  return {
    agent: { toolLoading: 'all', toolOverflow: 'search' },
    offer: { project, access, tools, key: '', servers: [] },
    memories: [],
    toolLimit: Infinity,
    items,
  };
}
