import { Activity } from 'lucide-react';
import type { ReactNode } from 'react';
import { encode, replyJson, RuntimeClient } from '#client';
import {
  type ModelProbe,
  modelProbeStages,
  type ModelProbeStage,
  type TokenReply,
} from '#contracts';
import { useSession } from '../../session/session.tsx';
import { Alert, Dialog, Table } from '../../ui/index.ts';
import { ActionButton } from '../parts/actions.tsx';
import { type Closable, useDialogs } from '../parts/dialogs.tsx';
import { StateBadge, type States } from '../parts/display.tsx';
import { milliseconds } from '../parts/text.ts';

const outcomes: States<'ok' | 'failed'> = {
  ok: ['Worked', 'success'],
  failed: ['Failed', 'danger'],
};

export function ModelTestButton({ name }: { name: string }): ReactNode {
  const { project, post } = useSession();
  const { open } = useDialogs();

  async function test(): Promise<void> {
    const runtime = new RuntimeClient({
      getToken: () => post<TokenReply>('/v1/session/runtime-token', { project: project?.slug }),
    });
    const reply = await runtime.request(encode`/v1/models/${name}/probe`, { method: 'POST' });
    const probe = await replyJson<ModelProbe>(reply);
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
