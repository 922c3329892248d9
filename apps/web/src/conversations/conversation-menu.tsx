import { useQueryClient } from '@tanstack/react-query';
import { Download, Ellipsis, Pencil, Pin, PinOff, Trash2 } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { useMatch, useNavigate } from 'react-router';
import type { ConversationSummary } from '#contracts';
import { useDrafts, useRuntime } from '../runtime/runtime-provider.tsx';
import { draftNames } from '../ui/drafts.ts';
import { Field, FormDialog, IconButton, Input, Menu, MenuItem, toastError } from '../ui/index.ts';

interface ConversationMenuProps {
  conversation: ConversationSummary;
  label: string;
}

export function ConversationMenu({ conversation, label }: ConversationMenuProps): ReactNode {
  const { id, title, pinned } = conversation;
  const client = useRuntime();
  const drafts = useDrafts();
  const queries = useQueryClient();
  const navigate = useNavigate();
  const isOpen = useMatch('/c/:id')?.params.id === id;
  const [dialog, setDialog] = useState<'rename' | 'delete'>();
  const close = (): void => setDialog(undefined);
  const refreshList = (): Promise<void> =>
    queries.invalidateQueries({ queryKey: ['conversations'] });

  async function rename(values: FormData): Promise<void> {
    const given = String(values.get('title')).trim();
    if (!given) throw new Error('Give the conversation a title.');
    await client.renameConversation(id, given);
    await refreshList();
  }

  async function remove(): Promise<void> {
    await client.deleteConversation(id);
    for (const name of Object.values(draftNames)) drafts.set(name(id), '');
    if (isOpen) await navigate('/', { replace: true });
    await refreshList();
  }

  async function download(): Promise<void> {
    const { downloadConversation } = await import('./export.ts');
    await downloadConversation(client, id);
  }

  return (
    <>
      <Menu trigger={<IconButton size="small" label={label} icon={Ellipsis} />}>
        <MenuItem
          icon={pinned ? PinOff : Pin}
          onSelect={() => client.pinConversation(id, !pinned).then(refreshList, toastError)}
        >
          {pinned ? 'Unpin' : 'Pin'}
        </MenuItem>
        <MenuItem icon={Pencil} onSelect={() => setDialog('rename')}>
          Rename
        </MenuItem>
        <MenuItem icon={Download} onSelect={() => download().catch(toastError)}>
          Export as Markdown
        </MenuItem>
        <MenuItem icon={Trash2} danger onSelect={() => setDialog('delete')}>
          Delete
        </MenuItem>
      </Menu>
      {dialog === 'rename' && (
        <FormDialog
          title="Rename conversation"
          submitLabel="Rename"
          onSubmit={rename}
          onClose={close}
        >
          <Field label="Title">
            <Input name="title" required maxLength={200} autoComplete="off" defaultValue={title} />
          </Field>
        </FormDialog>
      )}
      {dialog === 'delete' && (
        <FormDialog
          danger
          title="Delete this conversation?"
          description={`“${title}” will be deleted for good.`}
          submitLabel="Delete"
          onSubmit={remove}
          onClose={close}
        />
      )}
    </>
  );
}
