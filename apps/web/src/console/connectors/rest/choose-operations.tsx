import { type ReactNode, useState } from 'react';
import { documentFile } from '#contracts';
import { Dialog, FormDialog } from '../../../ui/index.ts';
import { useMutate } from '../../api/graphql.ts';
import { UpdateRestApiDocument } from '../../generated/operations.ts';
import type { Closable } from '../../parts/dialogs.tsx';
import { DocumentReader, type ReadDocument } from './document-reader.tsx';
import { OperationPicker, operationsKey, selectedIn } from './operation-picker.tsx';

interface ChooseOperationsProps extends Closable {
  slug: string;
  version: number;
  openapi: string;
}

const title = 'Choose operations';

/** Reads a connector's document again, or another in its place, and saves a new choice. */
export function ChooseOperations({
  slug,
  version,
  openapi,
  onClose,
}: ChooseOperationsProps): ReactNode {
  const mutate = useMutate();
  const [document, setDocument] = useState<ReadDocument>();
  const [changed, setChanged] = useState<Set<string>>();
  if (!document) {
    return (
      <Dialog
        firm
        title={title}
        description="From this document, or a newer one."
        onClose={onClose}
      >
        <DocumentReader own={{ slug, openapi }} onRead={setDocument} onCancel={onClose} />
      </Dialog>
    );
  }

  const { outline, url, digest, extension } = document;
  const file = digest && (documentFile(openapi) ?? `openapi/${slug}.${extension}`);
  async function save(): Promise<void> {
    // Globs and tags that the file has stay, unless the choice has changed.
    const operations = changed && operationsKey(outline.operations, changed);
    const input = { openapi: url ?? file, operations };
    await mutate(UpdateRestApiDocument, { slug, version, input, document: digest }, 'Saved.');
  }
  return (
    <FormDialog wide title={title} submitLabel="Save" onSubmit={save} onClose={onClose}>
      <OperationPicker
        operations={outline.operations}
        chosen={changed ?? selectedIn(outline.operations)}
        onChange={setChanged}
      />
    </FormDialog>
  );
}
