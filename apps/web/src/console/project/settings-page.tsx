import type { ReactNode } from 'react';
import { useSession } from '../../session/session.tsx';
import { Loaded, Page } from '../../ui/index.ts';
import { useMutate, useRead } from '../api/graphql.ts';
import {
  CreateServiceTokenDocument,
  ResourceDocument,
  ServiceTokensDocument,
} from '../generated/operations.ts';
import { SuspendButton } from '../organisation/suspensions.tsx';
import { KeysForm } from '../resources/keys-form.tsx';
import { ResourceTabs } from '../resources/resource-tabs.tsx';
import { Tokens } from '../tokens/tokens.tsx';
import { Variables } from './variables.tsx';

export default function SettingsPage(): ReactNode {
  const mutate = useMutate();
  const { project } = useSession();
  const query = useRead(ResourceDocument, { kind: 'project', name: 'gangway' });
  const tokens = (
    <Tokens
      title="Service tokens"
      description="For your product’s server and for deploys. Each holds in this project only."
      query={ServiceTokensDocument}
      variables={{}}
      maker={{ create: (input) => mutate(CreateServiceTokenDocument, { input }) }}
    />
  );
  return (
    <Page
      title="Project settings"
      description={
        <>
          The project <code>{project?.slug}</code>. Suspending it stops every chat and call at once.
        </>
      }
      actions={<SuspendButton project={project?.slug} />}
    >
      <Loaded query={query} rows={5}>
        {({ resource }) =>
          resource && (
            <ResourceTabs
              resource={resource}
              tabs={{
                General: <KeysForm title="General" resource={resource} />,
                Variables: <Variables />,
                Tokens: tokens,
                Source: true,
                History: true,
              }}
            />
          )
        }
      </Loaded>
    </Page>
  );
}
