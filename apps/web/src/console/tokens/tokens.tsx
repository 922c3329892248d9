import { KeyRound, Plus } from 'lucide-react';
import type { ReactNode } from 'react';
import { useSession } from '../../session/session.tsx';
import {
  Badge,
  Button,
  Checkbox,
  EmptyState,
  Field,
  FormDialog,
  Input,
  Panel,
  Select,
} from '../../ui/index.ts';
import { useMutate, type Given, type Operation } from '../api/graphql.ts';
import {
  RevokeTokenDocument,
  type TokenInput,
  type TokenPageFragment,
  type TokenScope,
} from '../generated/operations.ts';
import { useDialogs, type Closable } from '../parts/dialogs.tsx';
import { Named, Tags, When } from '../parts/display.tsx';
import { Options } from '../parts/filters.tsx';
import { actionsColumn, PagedTable } from '../parts/paging.tsx';
import { textOf } from '../parts/text.ts';

interface Maker {
  personal?: boolean;
  create(input: TokenInput, project: string | undefined): Promise<{ secret: string | null }>;
}

interface TokensProps<Variables> {
  title: string;
  description: string;
  query: Operation<{ tokens: TokenPageFragment }, Variables>;
  variables: NoInfer<Given<Variables>>;
  maker?: Maker;
}

export function Tokens<Variables>({
  title,
  description,
  query,
  variables,
  maker,
}: TokensProps<Variables>): ReactNode {
  const mutate = useMutate();
  const { open, confirm } = useDialogs();

  function revoke(id: string, name: string): void {
    confirm({
      title: `Revoke ${name}?`,
      description: 'Whatever uses this token stops working at once.',
      submitLabel: 'Revoke',
      action: () => mutate(RevokeTokenDocument, { id }, `Revoked ${name}.`),
    });
  }

  return (
    <Panel
      flush
      title={title}
      description={description}
      actions={
        maker && (
          <Button icon={Plus} onClick={() => open((props) => <NewToken {...maker} {...props} />)}>
            New token
          </Button>
        )
      }
    >
      <PagedTable
        label={title}
        query={query}
        variables={variables}
        select={(data) => data.tokens}
        rowKey={({ id }) => id}
        empty={<EmptyState icon={KeyRound} title="No tokens" />}
        columns={[
          {
            header: 'Name',
            cell: ({ name, createdBy }) => (
              <Named name={name} detail={createdBy && `By ${createdBy}`} />
            ),
          },
          { header: 'Scopes', cell: ({ scopes }) => <Tags names={scopes} /> },
          { header: 'Project', cell: ({ project }) => project ?? 'All' },
          { header: 'Last used', cell: ({ lastUsedAt }) => <When value={lastUsedAt} /> },
          {
            header: 'Expires',
            cell: ({ expiresAt }) =>
              expiresAt && hasPassed(expiresAt) ? (
                <Badge tone="danger">Expired</Badge>
              ) : (
                <When value={expiresAt} />
              ),
          },
          {
            ...actionsColumn,
            cell: ({ id, name }) => (
              <Button size="small" aria-label={`Revoke ${name}`} onClick={() => revoke(id, name)}>
                Revoke
              </Button>
            ),
          },
        ]}
      />
    </Panel>
  );
}

const serviceScopes = {
  tokens: 'vouch for embedded users',
  admin: 'deploy, and use the admin API',
};
const personalScopes = {
  chat: 'chat',
  invoke: 'call tools and flows',
  mcp: 'use MCP servers',
  admin: 'use the admin API, with your roles',
};
const lifetimes = { 7: 'In 7 days', 30: 'In 30 days', 90: 'In 90 days', 365: 'In a year' };
const hasPassed = (time: string): boolean => Date.parse(time) <= Date.now();

const dayMs = 86_400_000;

function tokenInput(form: FormData): TokenInput {
  const scopes = form.getAll('scopes') as TokenScope[];
  if (scopes.length === 0) throw new Error('Choose at least one scope.');
  const days = Number(form.get('days'));
  return {
    name: textOf(form, 'name'),
    scopes,
    expiresAt: days ? new Date(Date.now() + days * dayMs).toISOString() : undefined,
  };
}

function NewToken({ personal, create, onClose }: Maker & Closable): ReactNode {
  const { reveal } = useDialogs();
  const { projects, project } = useSession();

  async function submit(form: FormData): Promise<void> {
    const { secret } = await create(tokenInput(form), textOf(form, 'project') || undefined);
    reveal({
      title: 'Your new token',
      description: 'Send it as a bearer token, and keep it like a password.',
      label: 'Token',
      value: secret!,
    });
  }

  return (
    <FormDialog title="New token" submitLabel="Create" onSubmit={submit} onClose={onClose}>
      <Field label="Name" hint="What will use it.">
        <Input required name="name" autoComplete="off" />
      </Field>
      <fieldset className="stack tight">
        <legend className="field-label">Scopes</legend>
        {Object.entries(personal ? personalScopes : serviceScopes).map(([scope, use]) => (
          <Checkbox key={scope} name="scopes" value={scope} label={`${scope}: ${use}`} />
        ))}
      </fieldset>
      {personal && (
        <Field label="Project">
          <Select name="project" defaultValue={project?.slug}>
            {projects.map(({ slug, displayName }) => (
              <option key={slug} value={slug}>
                {displayName}
              </option>
            ))}
            <option value="">All projects (the admin scope only)</option>
          </Select>
        </Field>
      )}
      <Field label="Expires">
        <Select name="days" defaultValue="90">
          <Options labels={personal ? lifetimes : { ...lifetimes, '': 'Never' }} />
        </Select>
      </Field>
    </FormDialog>
  );
}
