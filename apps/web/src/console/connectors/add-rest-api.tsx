import { type ReactNode, useState } from 'react';
import { useNavigate } from 'react-router';
import { encode } from '#client';
import { authOf, connectorPath, hasCredential } from '#contracts';
import { Dialog, Field, FormDialog, Input, Select } from '../../ui/index.ts';
import { useMutate } from '../api/graphql.ts';
import { CreateRestApiDocument } from '../generated/operations.ts';
import type { Closable } from '../parts/dialogs.tsx';
import { Options } from '../parts/filters.tsx';
import { slugOf } from '../parts/text.ts';
import { authLabels } from './wording.ts';
import { DocumentReader, type ReadDocument } from './rest/document-reader.tsx';
import { OperationPicker, operationsKey, selectedIn } from './rest/operation-picker.tsx';

const title = 'Add REST API';

export function AddRestApi({ onClose }: Closable): ReactNode {
  const [document, setDocument] = useState<ReadDocument>();
  if (document) return <Settings document={document} onClose={onClose} />;
  return (
    <Dialog
      firm
      title={title}
      description="Its OpenAPI document says which operations there are. You choose among them next."
      onClose={onClose}
    >
      <DocumentReader onRead={setDocument} onCancel={onClose} />
    </Dialog>
  );
}

function Settings({ document, onClose }: Closable & { document: ReadDocument }): ReactNode {
  const { outline, url, digest, extension } = document;
  const mutate = useMutate();
  const navigate = useNavigate();
  const [input, setInput] = useState({
    displayName: outline.title ?? '',
    url: outline.servers[0] ?? '',
    auth: outline.auth,
  });
  const [typedSlug, setSlug] = useState<string>();
  const [chosen, setChosen] = useState(() => selectedIn(outline.operations));
  const slug = typedSlug ?? slugOf(input.displayName);
  const control = (key: keyof typeof input) => ({
    name: key,
    value: input[key],
    onChange: (event: { target: { value: string } }) =>
      setInput({ ...input, [key]: event.target.value }),
  });

  async function add(): Promise<void> {
    const keys = {
      driver: 'openapi',
      ...input,
      tokenHeader: authOf(input).presentToken ? outline.tokenHeader : null,
      openapi: url ?? `openapi/${slug}.${extension}`,
      operations: operationsKey(outline.operations, chosen),
    };
    await mutate(CreateRestApiDocument, { slug, input: keys, document: digest });
    await navigate(
      encode`/console/connectors/${slug}?tab=${hasCredential(input) ? 'authentication' : 'tools'}`,
    );
  }

  return (
    <FormDialog
      wide
      title={title}
      description={`The document is ${outline.format}. The connection starts disabled.`}
      submitLabel="Add"
      onSubmit={add}
      onClose={onClose}
    >
      <div className="field-grid">
        <Field label="Title" hint="Shown in the chat and to agents.">
          <Input required {...control('displayName')} />
        </Field>
        <Field
          label="Slug"
          hint={`Permanent, as it is in each tool’s path: ${connectorPath({ driver: 'openapi', slug: slug || 'slug' })}…`}
        >
          <Input mono required value={slug} onChange={({ target }) => setSlug(target.value)} />
        </Field>
        <Field label="Base URL" hint="Check it: every call goes here, with its credential.">
          <Input
            mono
            required
            inputMode="url"
            placeholder="https://api.example.com/v1"
            {...control('url')}
          />
        </Field>
        <Field label="Authentication">
          <Select {...control('auth')}>
            <Options labels={authLabels} />
          </Select>
        </Field>
      </div>
      <OperationPicker operations={outline.operations} chosen={chosen} onChange={setChosen} />
    </FormDialog>
  );
}
