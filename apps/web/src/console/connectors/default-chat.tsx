import type { ReactNode } from 'react';
import { defaultAgent, type JsonObject } from '#contracts';
import { Alert } from '../../ui/index.ts';
import { useMutate, useRead } from '../api/graphql.ts';
import { ResourceDocument, UpdateResourceDocument } from '../generated/operations.ts';
import { ActionButton } from '../parts/actions.tsx';

const agent = { kind: 'agent', name: defaultAgent } as const;

/** Says so if the default agent has a list of tools that holds none of a connection's. */
export function DefaultChatHint({ toolsPath }: { toolsPath: string }): ReactNode {
  const mutate = useMutate();
  const resource = useRead(ResourceDocument, agent).data?.resource;
  const written = (resource?.keys as JsonObject | undefined)?.tools;
  if (!resource || !written) return null;
  const tools = [written].flat().map(String);
  const reaches = (entry: string): boolean =>
    entry.startsWith(toolsPath) ||
    (entry.endsWith('*') && toolsPath.startsWith(entry.slice(0, -1)));
  if (tools.some(reaches)) return null;
  const values = { tools: [...tools, `${toolsPath}*`] };
  const add = (): Promise<unknown> =>
    mutate(UpdateResourceDocument, { ...agent, version: resource.version, values }, 'Added.');
  return (
    <Alert tone="accent">
      <div className="row">
        <span className="grow">
          The default chat does not get these tools, as the agent {defaultAgent} has a list of its
          own.
        </span>
        <ActionButton size="small" action={add}>
          Add them to {defaultAgent}
        </ActionButton>
      </div>
    </Alert>
  );
}
