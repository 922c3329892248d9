import { useQuery } from '@tanstack/react-query';
import { Play } from 'lucide-react';
import type { ReactNode } from 'react';
import { useParams } from 'react-router';
import type { TokenReply } from '#contracts';
import { useSession } from '../../session/session.tsx';
import { Loaded, Page, Panel } from '../../ui/index.ts';
import { useRead } from '../api/graphql.ts';
import { ClientSetup } from '../clients/client-setup.tsx';
import { FlowRuns } from '../flows/flow-runs.tsx';
import { type EditableFragment, ResourceDocument } from '../generated/operations.ts';
import { ActionButton } from '../parts/actions.tsx';
import { useDialogs } from '../parts/dialogs.tsx';
import { BackLink, CopyField, ToolPath } from '../parts/display.tsx';
import { DeletedPage } from './deleted.tsx';
import { KeysForm } from './keys-form.tsx';
import type { Kind } from '../parts/resource-kinds.ts';
import { ModelSettings, ModelTestButton } from './model-test.tsx';
import { ResourceMenu, ResourceTabs } from './resource-tabs.tsx';
import { kindsWithPolicy } from '../generated/key-fields.ts';
import { fieldsOf } from './file-keys.ts';

export default function ResourcePage({ kind }: { kind: Kind }): ReactNode {
  const { name = '' } = useParams();
  const query = useRead(ResourceDocument, { kind: kind.kind, name });
  const list = `/console/${kind.path}`;
  return (
    <Loaded query={query}>
      {({ resource }) =>
        resource ? (
          <Page
            title={name}
            description={
              kind.kind === 'function' ? (
                <ToolPath path={`/lib/${name}`} />
              ) : resource.version ? (
                `Version ${resource.version}`
              ) : (
                'Built in'
              )
            }
            actions={
              resource.version > 0 && (
                <>
                  {kind.kind === 'model' && <ModelTestButton name={name} />}
                  {(kind.kind === 'flow' || kind.kind === 'function') && (
                    <RunButton resource={resource} />
                  )}
                  <ResourceMenu
                    resource={resource}
                    list={list}
                    consequence={`The ${kind.noun} stops working at once, with any secret of its own deleted. It can be restored from its history.`}
                  />
                </>
              )
            }
          >
            <BackLink to={list}>{kind.title}</BackLink>
            {kind.endpoint && <Endpoint {...kind.endpoint} name={name} kind={kind.kind} />}
            <ResourceTabs
              resource={resource}
              tabs={{
                Settings:
                  kind.kind === 'model' ? (
                    <ModelSettings resource={resource} />
                  ) : (
                    fieldsOf(kind.kind).length > 0 && (
                      <KeysForm title="Settings" resource={resource} />
                    )
                  ),
                Source: true,
                Runs: kind.kind === 'flow' && <FlowRuns flow={name} />,
                Policy: kindsWithPolicy.includes(kind.kind),
                History: true,
              }}
            />
          </Page>
        ) : (
          <DeletedPage
            kind={kind.kind}
            name={name}
            noun={kind.noun}
            list={list}
            listTitle={kind.title}
          />
        )
      }
    </Loaded>
  );
}

function RunButton({ resource }: { resource: EditableFragment }): ReactNode {
  const { open } = useDialogs();
  async function run(): Promise<void> {
    const { default: RunDialog } = await import('../running/run-dialog.tsx');
    open((props) => <RunDialog resource={resource} {...props} />);
  }
  return (
    <ActionButton icon={Play} action={run}>
      Run
    </ActionButton>
  );
}

/** A URL on the runtime. An admin with no AI access is not told its origin, and sees the path. */
function Endpoint({
  path,
  hint,
  name,
  kind,
}: NonNullable<Kind['endpoint']> & { name: string; kind: string }): ReactNode {
  const { organisation, project, post } = useSession();
  const { data: origin = '' } = useQuery({
    queryKey: ['runtime-url', project?.slug],
    enabled: project?.aiAccess,
    staleTime: 'static',
    queryFn: async () => {
      const body = { project: project?.slug };
      return (await post<TokenReply>('/v1/session/runtime-token', body)).runtime_url;
    },
  });
  const url = origin + path({ org: organisation.slug, project: project!.slug, name });
  return (
    <Panel>
      <div className="stack">
        <CopyField label="URL" value={url} hint={hint} />
        {origin && kind === 'mcp_server' && <ClientSetup name={name} url={url} />}
      </div>
    </Panel>
  );
}
