import { useMutation } from '@tanstack/react-query';
import { ArrowLeftRight, Ellipsis, Pencil, Plus, Star, Unplug } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { Connecting } from '#client/react';
import { type AccountSummary, maxAccountName, type ServerSummary } from '#contracts';
import { useRuntime } from '../runtime/runtime-provider.tsx';
import {
  Field,
  FormDialog,
  IconButton,
  Input,
  Menu,
  MenuItem,
  toast,
  toastError,
} from '../ui/index.ts';

interface AccountMenuProps {
  server: ServerSummary;
  account: AccountSummary;
  /** Connects this account again. */
  consent: Connecting;
  /** Given for a server's only account, whose menu is the server's too. */
  onAdd?: () => void;
}

/** All that a user can do about one of their accounts. */
export function AccountMenu({ server, account, consent, onAdd }: AccountMenuProps): ReactNode {
  const { slug, displayName, closed } = server;
  const client = useRuntime();
  const [naming, setNaming] = useState(false);
  const subject = onAdd ? displayName : account.name;
  const disconnect = useMutation({
    mutationFn: () => client.disconnect(slug, account.id),
    onError: toastError,
    onSuccess: ({ revocation }) =>
      revocation === 'failed'
        ? toast(
            `Disconnected. ${displayName} could not be told, so you may also want to remove the access in its settings.`,
            'warning',
          )
        : toast(`Disconnected ${onAdd ? '' : `${account.name} `}from ${displayName}.`),
  });

  return (
    <>
      <Menu
        trigger={
          <IconButton
            size="small"
            label={`Manage ${subject}`}
            icon={Ellipsis}
            loading={disconnect.isPending}
          />
        }
      >
        {!closed && (
          <>
            {!account.default && (
              <MenuItem
                icon={Star}
                onSelect={() =>
                  client.changeAccount(slug, account.id, { default: true }).catch(toastError)
                }
              >
                Use by default
              </MenuItem>
            )}
            {!onAdd && (
              <MenuItem icon={Pencil} onSelect={() => setNaming(true)}>
                Rename
              </MenuItem>
            )}
            <MenuItem icon={ArrowLeftRight} onSelect={consent.start}>
              {onAdd ? 'Switch account' : 'Sign in again'}
            </MenuItem>
            {onAdd && (
              <MenuItem icon={Plus} onSelect={onAdd}>
                Add another account
              </MenuItem>
            )}
          </>
        )}
        <MenuItem icon={Unplug} danger onSelect={() => disconnect.mutate()}>
          Disconnect
        </MenuItem>
      </Menu>
      {naming && (
        <FormDialog
          title="Rename account"
          description="Use this name to tell the assistant which account you mean."
          submitLabel="Rename"
          onSubmit={(values) =>
            client.changeAccount(slug, account.id, { name: String(values.get('name')) })
          }
          onClose={() => setNaming(false)}
        >
          <Field label="Name">
            <Input
              name="name"
              required
              maxLength={maxAccountName}
              autoComplete="off"
              defaultValue={account.name}
            />
          </Field>
        </FormDialog>
      )}
    </>
  );
}
