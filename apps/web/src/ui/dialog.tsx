import { X } from 'lucide-react';
import { Dialog as Primitive } from 'radix-ui';
import { useState, type ReactNode } from 'react';
import { Button, IconButton } from './button.tsx';
import { keepFocus } from './keep-focus.ts';
import { SubmittingForm } from './submission.tsx';

interface DialogProps {
  title: string;
  description?: ReactNode;
  wide?: boolean;
  /** Stays open on a click beside it, which would lose what it holds. */
  firm?: boolean;
  onClose: () => void;
  children?: ReactNode;
}

/** Open for as long as it is rendered. */
export function Dialog({
  title,
  description,
  wide,
  firm,
  onClose,
  children,
}: DialogProps): ReactNode {
  const [opener] = useState(focusedControl);
  return (
    <Primitive.Root open onOpenChange={onClose}>
      <Primitive.Portal>
        <Primitive.Overlay className="scrim" />
        <Primitive.Content
          className="dialog"
          data-wide={wide}
          onInteractOutside={(event) => firm && event.preventDefault()}
          onCloseAutoFocus={() => {
            opener?.focus();
            keepFocus();
          }}
          {...(!description && { 'aria-describedby': undefined })}
        >
          <div className="dialog-header">
            <Primitive.Title>{title}</Primitive.Title>
            {description && (
              <Primitive.Description className="muted">{description}</Primitive.Description>
            )}
          </div>
          {children}
          <IconButton
            className="dialog-close"
            size="small"
            label="Close"
            icon={X}
            onClick={onClose}
          />
        </Primitive.Content>
      </Primitive.Portal>
    </Primitive.Root>
  );
}

/** A menu's item is gone by the time a dialog closes, so the menu's button stands in for it. */
function focusedControl(): HTMLElement | null {
  const focused = document.activeElement as HTMLElement | null;
  const menuButton = focused?.closest('[role=menu]')?.getAttribute('aria-labelledby');
  return menuButton ? document.getElementById(menuButton) : focused;
}

interface FormDialogProps extends DialogProps {
  submitLabel: string;
  danger?: boolean;
  /** The dialog closes when this resolves, and shows the error when it rejects. */
  onSubmit: (values: FormData) => Promise<unknown>;
}

/** A form in a dialog. With no fields it asks for confirmation. */
export function FormDialog({
  submitLabel,
  danger,
  onSubmit,
  children,
  ...dialog
}: FormDialogProps): ReactNode {
  return (
    <Dialog firm {...dialog}>
      <SubmittingForm
        className="stack"
        onSubmit={(values) => onSubmit(values).then(dialog.onClose)}
        footer={(pending) => (
          <div className="dialog-actions">
            <Button onClick={dialog.onClose}>Cancel</Button>
            <Button type="submit" variant={danger ? 'danger' : 'primary'} loading={pending}>
              {submitLabel}
            </Button>
          </div>
        )}
      >
        {children}
      </SubmittingForm>
    </Dialog>
  );
}
