import { createContext, Fragment, use, useState, type ReactNode } from 'react';
import { useLocation } from 'react-router';
import { Alert, Button, Dialog, Field, FormDialog, Input } from '../../ui/index.ts';
import { CopyField } from './display.tsx';

export interface Closable {
  onClose: () => void;
}

interface Confirmation {
  title: string;
  description: ReactNode;
  submitLabel: string;
  /** What else it brings about. */
  warnings?: string[];
  /** A word to type first, for an act that destroys much. */
  typed?: string;
  action: () => Promise<unknown>;
}

interface Secret {
  title: string;
  description: ReactNode;
  label: string;
  value: string;
}

interface Dialogs {
  open(render: (props: Closable) => ReactNode): void;
  confirm(confirmation: Confirmation): void;
  /** Shows what can be read only once. */
  reveal(secret: Secret): void;
}

const DialogsContext = createContext<Dialogs | null>(null);

export function useDialogs(): Dialogs {
  return use(DialogsContext)!;
}

/** Holds the open dialog above the page, so that it outlasts the row or menu that opened it. */
export function DialogHost({ children }: { children: ReactNode }): ReactNode {
  const { pathname } = useLocation();
  const [shown, setShown] = useState<{ id: number; pathname: string; dialog: ReactNode }>();
  if (shown && shown.pathname !== pathname) setShown(undefined);

  function open(render: (props: Closable) => ReactNode): void {
    const id = Math.random();
    // A dialog that has opened the next one closes only itself.
    const onClose = (): void => setShown((current) => (current?.id === id ? undefined : current));
    setShown({ id, pathname, dialog: render({ onClose }) });
  }

  return (
    <DialogsContext
      value={{
        open,
        confirm: (confirmation) => open((props) => <ConfirmDialog {...confirmation} {...props} />),
        reveal: (secret) => open((props) => <SecretDialog {...secret} {...props} />),
      }}
    >
      {children}
      <Fragment key={shown?.id}>{shown?.dialog}</Fragment>
    </DialogsContext>
  );
}

function ConfirmDialog({ typed, warnings, action, ...dialog }: Confirmation & Closable): ReactNode {
  async function submit(values: FormData): Promise<unknown> {
    if (typed && values.get('typed') !== typed) throw new Error(`typed: Type ${typed} to go on.`);
    return action();
  }
  return (
    <FormDialog danger onSubmit={submit} {...dialog}>
      {warnings?.map((warning) => (
        <Alert key={warning} tone="warning">
          {warning}
        </Alert>
      ))}
      {typed && (
        <Field label={`Type ${typed} to confirm`}>
          <Input mono name="typed" required autoComplete="off" />
        </Field>
      )}
    </FormDialog>
  );
}

function SecretDialog({ label, value, ...dialog }: Secret & Closable): ReactNode {
  return (
    <Dialog firm {...dialog}>
      <CopyField label={label} value={value} />
      <Alert tone="warning">Copy it now. It will not be shown again.</Alert>
      <div className="dialog-actions">
        <Button variant="primary" onClick={dialog.onClose}>
          Done
        </Button>
      </div>
    </Dialog>
  );
}
