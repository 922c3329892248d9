import { type ReactNode, useState } from 'react';
import { useNavigate } from 'react-router';
import { encode } from '#client';
import { connectorPath, defaultDriver, hasCredential } from '#contracts';
import { Alert, Avatar, Field, FormDialog, Input, Select } from '../../ui/index.ts';
import { useMutate } from '../api/graphql.ts';
import { CreateConnectorDocument } from '../generated/operations.ts';
import type { Closable } from '../parts/dialogs.tsx';
import { Options } from '../parts/filters.tsx';
import { slugOf } from '../parts/text.ts';
import { authLabels } from './wording.ts';

const presets = [
  { name: 'Linear', url: 'https://mcp.linear.app/mcp' },
  {
    name: 'GitHub',
    url: 'https://api.githubcopilot.com/mcp/',
    note: 'GitHub needs an app of your own, whose client ID and secret you enter next. A personal token works too.',
  },
  { name: 'Sentry', url: 'https://mcp.sentry.dev/mcp' },
  { name: 'Notion', url: 'https://mcp.notion.com/mcp' },
  {
    name: 'Slack',
    url: 'https://mcp.slack.com/mcp',
    note: 'Slack needs an internal or Marketplace app with user scopes, whose client ID and secret you enter next.',
  },
  {
    name: 'Atlassian',
    url: 'https://mcp.atlassian.com/v1/mcp',
    note: 'Your Atlassian admin must allow the domain of the redirect URL, which is shown next.',
  },
];

export function AddConnector({ onClose }: Closable): ReactNode {
  const mutate = useMutate();
  const navigate = useNavigate();
  const [input, setInput] = useState({ displayName: '', url: '', auth: 'oauth' });
  const [typedSlug, setSlug] = useState<string>();
  const slug = typedSlug ?? slugOf(input.displayName);
  const preset = presets.find(({ url }) => url === input.url);
  const control = (key: keyof typeof input) => ({
    name: key,
    value: input[key],
    onChange: (event: { target: { value: string } }) =>
      setInput({ ...input, [key]: event.target.value }),
  });

  async function add(): Promise<void> {
    await mutate(CreateConnectorDocument, { slug, input });
    await navigate(
      encode`/console/connectors/${slug}?tab=${hasCredential(input) ? 'authentication' : 'tools'}`,
    );
  }

  return (
    <FormDialog
      wide
      title="Add connection"
      description="Choose a service, or enter any MCP server. It starts disabled."
      submitLabel="Add"
      onSubmit={add}
      onClose={onClose}
    >
      <div className="presets" role="group" aria-label="Presets">
        {presets.map(({ name, url }) => (
          <button
            key={name}
            type="button"
            aria-pressed={url === input.url}
            onClick={() => setInput({ displayName: name, url, auth: 'oauth' })}
          >
            <Avatar square name={name} />
            {name}
          </button>
        ))}
      </div>
      {preset?.note && <Alert tone="accent">{preset.note}</Alert>}
      <div className="field-grid">
        <Field label="Title" hint="Shown in the chat and to agents.">
          <Input required {...control('displayName')} />
        </Field>
        <Field
          label="Slug"
          hint={`Permanent, as it is in each tool’s path: ${connectorPath({ driver: defaultDriver, slug: slug || 'slug' })}…`}
        >
          <Input
            mono
            required
            name="name"
            value={slug}
            onChange={({ target }) => setSlug(target.value)}
          />
        </Field>
      </div>
      <Field label="URL" hint="The server’s Streamable HTTP endpoint.">
        <Input
          mono
          required
          inputMode="url"
          placeholder="https://mcp.example.com/mcp"
          {...control('url')}
        />
      </Field>
      <Field label="Authentication">
        <Select {...control('auth')}>
          <Options labels={authLabels} />
        </Select>
      </Field>
    </FormDialog>
  );
}
