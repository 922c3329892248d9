import {
  type AccessRule,
  type ConnectorAddress,
  connectorPath,
  coversPath,
  type Decision,
} from '#contracts';
import { decideAccess } from './decide.ts';

/** Tools of this category are offered only to agents with `task_creation_enabled`. */
export const planningCategory = 'planning';

/** Who policy sees as acting for the user, and which tools their own file puts within reach. */
export interface Reach {
  agent: string;
  /** Paths, which may end in `/*`. Unset reaches all that policy allows. */
  tools?: readonly string[];
  planning: boolean;
}

/** The denial of a tool that is out of reach, whatever the rules say. */
export function outOfReach(
  reach: Reach,
  tool: { path: string; category?: string },
): Decision | undefined {
  if (reach.tools?.every((entry) => !coversPath(entry, tool.path))) {
    return { decision: 'deny', rule: 'tools', reason: 'The list of tools does not hold it.' };
  }
  if (tool.category === planningCategory && !reach.planning) {
    const reason = 'It is a planning tool, and the agent lacks task_creation_enabled.';
    return { decision: 'deny', rule: 'task_creation_enabled', reason };
  }
  return undefined;
}

/** Whether any tool of a connector could be used, before its tools are known. */
export function decideConnector(
  rules: AccessRule[],
  reach: Reach,
  connector: ConnectorAddress,
): Decision {
  const prefix = connectorPath(connector);
  if (reach.tools?.every((entry) => !entry.startsWith(prefix) && !coversPath(entry, prefix))) {
    return { decision: 'deny', rule: 'tools', reason: 'The list of tools holds none of it.' };
  }
  return decideAccess(rules, `connector/${connector.slug}`, reach.agent);
}
