import { type ReactNode, useState } from 'react';
import { GangwayError, maxDocumentBytes, tooLargeDocument, uploadInParts } from '#contracts';
import { Button, Field, Input, SubmittingForm } from '../../../ui/index.ts';
import { useMutate } from '../../api/graphql.ts';
import {
  OutlineDocumentDocument,
  type OutlineFragment,
  UploadDocumentDocument,
} from '../../generated/operations.ts';

/** A document that has been read: from `url`, from an upload, or else the connector's own. */
export interface ReadDocument {
  outline: OutlineFragment;
  url?: string;
  digest?: string;
  /** The file's ending, for an upload. */
  extension?: 'json' | 'yaml';
}

interface DocumentReaderProps {
  /** The connector that has a document already. It is read again unless another is given. */
  own?: { slug: string; openapi: string };
  onRead: (document: ReadDocument) => void;
  onCancel: () => void;
}

/** The first step of adding a REST API, and of choosing its operations again. */
export function DocumentReader({ own, onRead, onCancel }: DocumentReaderProps): ReactNode {
  const mutate = useMutate();
  const [typed, setTyped] = useState(own?.openapi ?? '');
  const [file, setFile] = useState<File>();

  async function upload(chosen: File): Promise<Omit<ReadDocument, 'outline'>> {
    if (chosen.size > maxDocumentBytes) throw new GangwayError('too_large', tooLargeDocument);
    const digest = await uploadInParts(
      chosen,
      async (part) => (await mutate(UploadDocumentDocument, part)).id!,
    );
    return { digest, extension: /\.ya?ml$/i.test(chosen.name) ? 'yaml' : 'json' };
  }

  async function read(): Promise<void> {
    const url = typed.trim() === own?.openapi ? undefined : typed.trim();
    const source = file ? await upload(file) : { url };
    const { outline } = await mutate(OutlineDocumentDocument, {
      url: source.url,
      digest: source.digest,
      connector: own?.slug,
    });
    onRead({ ...source, outline: outline! });
  }

  return (
    <SubmittingForm
      className="stack"
      onSubmit={read}
      footer={(pending) => (
        <div className="dialog-actions">
          <Button onClick={onCancel}>Cancel</Button>
          <Button type="submit" variant="primary" loading={pending}>
            Read the document
          </Button>
        </div>
      )}
    >
      <Field label="Document’s URL" hint="Swagger 2.0, or OpenAPI 3.0 or 3.1, as JSON or YAML.">
        <Input
          mono
          required={!file}
          disabled={Boolean(file)}
          inputMode="url"
          placeholder="https://api.example.com/openapi.json"
          value={typed}
          onChange={({ target }) => setTyped(target.value)}
        />
      </Field>
      <Field label="Or upload it" hint="For one that needs a sign-in. Up to 32 MiB.">
        <Input
          type="file"
          accept=".json,.yaml,.yml"
          onChange={({ target }) => setFile(target.files?.[0])}
        />
      </Field>
    </SubmittingForm>
  );
}
