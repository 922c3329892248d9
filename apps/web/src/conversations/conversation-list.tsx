import { useQueryClient } from '@tanstack/react-query';
import { Ellipsis, Pencil, Trash2 } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { useMatch, useNavigate } from 'react-router';
import { encode } from '#client';
import type { ConversationSummary } from '#contracts';
import { useRuntime } from '../runtime/runtime-provider.tsx';
import { NavGroup, NavItem } from '../shell/app-shell.tsx';
import {
  Button,
  Field,
  FormDialog,
  IconButton,
  Input,
  Loaded,
  Menu,
  MenuItem,
} from '../ui/index.ts';
import { useConversations } from './use-conversations.ts';
import './conversations.css';

const dayMs = 24 * 60 * 60_000;

function periodOf({ updatedAt }: ConversationSummary): string {
  const daysAgo = (new Date().setHours(0, 0, 0, 0) - Date.parse(updatedAt)) / dayMs;
  if (daysAgo <= 0) return 'Today';
  if (daysAgo <= 1) return 'Yesterday';
  return daysAgo <= 7 ? 'Last 7 days' : 'Earlier';
}

export function ConversationList(): ReactNode {
  const query = useConversations();
  return (
    <Loaded query={query} rows={4}>
      {(conversations) => (
        <>
          {conversations.length === 0 && (
            <p className="nav-label">Your conversations will be listed here.</p>
          )}
          {[...Map.groupBy(conversations, periodOf)].map(([period, group]) => (
            <NavGroup key={period} label={period}>
              {group.map((conversation) => (
                <ConversationItem key={conversation.id} {...conversation} />
              ))}
            </NavGroup>
          ))}
          {query.hasNextPage && (
            <Button
              variant="ghost"
              size="small"
              loading={query.isFetchingNextPage}
              onClick={() => query.fetchNextPage()}
            >
              Show older
            </Button>
          )}
        </>
      )}
    </Loaded>
  );
}

function ConversationItem({ id, title }: ConversationSummary): ReactNode {
  const client = useRuntime();
  const queries = useQueryClient();
  const navigate = useNavigate();
  const isOpen = useMatch('/c/:id')?.params.id === id;
  const [dialog, setDialog] = useState<'rename' | 'delete'>();
  const close = (): void => setDialog(undefined);
  const refreshList = (): Promise<void> =>
    queries.invalidateQueries({ queryKey: ['conversations'] });

  async function rename(values: FormData): Promise<void> {
    await client.renameConversation(id, String(values.get('title')).trim());
    await refreshList();
  }

  async function remove(): Promise<void> {
    await client.deleteConversation(id);
    if (isOpen) await navigate('/', { replace: true });
    await refreshList();
  }

  return (
    <div className="conversation-item">
      <NavItem to={encode`/c/${id}`} title={title}>
        {title}
      </NavItem>
      <Menu trigger={<IconButton size="small" label={`Options for ${title}`} icon={Ellipsis} />}>
        <MenuItem icon={Pencil} onSelect={() => setDialog('rename')}>
          Rename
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
            <Input name="title" required autoComplete="off" defaultValue={title} />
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
    </div>
  );
}
