import { useMutation } from '@tanstack/react-query';
import { Activity } from 'lucide-react';
import { useEffect, type ReactNode } from 'react';
import { useLocation, useNavigate } from 'react-router';
import { encode, replyJson, RuntimeClient } from '#client';
import {
  type ModelProbe,
  modelProbeStages,
  type ModelProbeStage,
  type TokenReply,
} from '#contracts';
import { useSession } from '../../session/session.tsx';
import { Alert, Dialog, Table, toast } from '../../ui/index.ts';
import type { EditableFragment } from '../generated/operations.ts';
import { ActionButton } from '../parts/actions.tsx';
import { type Closable, useDialogs } from '../parts/dialogs.tsx';
import { StateBadge, type States } from '../parts/display.tsx';
import { milliseconds } from '../parts/text.ts';
import { KeysForm } from './keys-form.tsx';

const outcomes: States<'ok' | 'failed'> = {
  ok: ['Worked', 'success'],
  failed: ['Failed', 'danger'],
};

function useProbe(name: string): () => Promise<ModelProbe> {
  const { project, post } = useSession();
  return async () => {
    const runtime = new RuntimeClient({
      getToken: () => post<TokenReply>('/v1/session/runtime-token', { project: project?.slug }),
    });
    return replyJson(await runtime.request(encode`/v1/models/${name}/probe`, { method: 'POST' }));
  };
}

const reachingKeys = ['provider', 'model', 'base_url', 'region', 'api_key'];

/** Only its provider can tell a wrong key, so a model is tested once it is added or given another. */
export function ModelSettings({ resource }: { resource: EditableFragment }): ReactNode {
  const probe = useProbe(resource.name);
  const { project } = useSession();
  const { state, search } = useLocation();
  const navigate = useNavigate();
  const { mutate: test, ...check } = useMutation({
    async mutationFn() {
      // A save reaches every runtime within a second.
      await new Promise((resolve) => setTimeout(resolve, 1000));
      return (await probe()).stages.at(-1)!;
    },
    // The alert may have scrolled out of sight.
    onSuccess: ({ error }) => error && toast(`The test of ${resource.name} failed.`, 'warning'),
  });
  const added = (state as { added?: boolean } | null)?.added && project?.aiAccess;
  useEffect(() => {
    if (!added) return;
    test();
    // Or a reload would test it again.
    void navigate({ search }, { replace: true });
  }, [added, test, navigate, search]);

  const error = check.data?.error;
  const wrongKey = error?.code === 'auth_expired';
  return (
    <>
      {check.isPending && <Alert tone="accent">Testing the saved settings…</Alert>}
      {check.isSuccess && !error && <Alert tone="success">The saved settings work.</Alert>}
      {error && !wrongKey && (
        <Alert tone="warning">It is saved, but its test failed. {error.message}</Alert>
      )}
      {check.error && <Alert tone="warning">It could not be tested. {check.error.message}</Alert>}
      <KeysForm
        title="Settings"
        resource={resource}
        faults={
          wrongKey
            ? { api_key: 'It is saved, but the provider refused it. Enter a key that works.' }
            : {}
        }
        onSaved={(values) =>
          project?.aiAccess && reachingKeys.some((key) => key in values) && test()
        }
      />
    </>
  );
}

export function ModelTestButton({ name }: { name: string }): ReactNode {
  const run = useProbe(name);
  const { open } = useDialogs();

  async function test(): Promise<void> {
    const probe = await run();
    open((props) => <Findings name={name} probe={probe} {...props} />);
  }

  return (
    <ActionButton icon={Activity} action={test}>
      Test
    </ActionButton>
  );
}

function tokensOf({ inputTokens, cachedInputTokens, outputTokens = 0 }: ModelProbeStage): string {
  if (inputTokens === undefined) return '–';
  return `${inputTokens} in${cachedInputTokens ? ` (${cachedInputTokens} cached)` : ''}, ${outputTokens} out`;
}

function Findings({
  name,
  probe,
  onClose,
}: { name: string; probe: ModelProbe } & Closable): ReactNode {
  const { error } = probe.stages.at(-1)!;
  return (
    <Dialog
      wide
      title={`Test of ${name}`}
      description="A short conversation under its saved settings, without its fallback."
      onClose={onClose}
    >
      {error ? (
        <Alert tone="danger">{error.message}</Alert>
      ) : (
        <Alert tone="success">{probe.stages[0]!.providerModel ?? name} works.</Alert>
      )}
      <Table
        label="Stages"
        rows={probe.stages}
        rowKey={(stage) => stage.name}
        columns={[
          { header: 'Stage', cell: (stage) => modelProbeStages[stage.name] },
          {
            header: 'Outcome',
            cell: (stage) => <StateBadge states={outcomes} state={stage.error ? 'failed' : 'ok'} />,
          },
          { header: 'Took', align: 'end', cell: ({ durationMs }) => milliseconds(durationMs) },
          { header: 'Tokens', align: 'end', cell: tokensOf },
        ]}
      />
      {probe.learned.length > 0 && (
        <Alert tone="accent">Gangway had to adapt to this model. {probe.learned.join(' ')}</Alert>
      )}
    </Dialog>
  );
}
