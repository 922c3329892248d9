import { useMutation } from '@tanstack/react-query';
import { Ellipsis } from 'lucide-react';
import { type ReactNode } from 'react';
import {
  Button,
  IconButton,
  Menu,
  SubmittingForm,
  Switch,
  toastError,
  type ButtonProps,
} from '../../ui/index.ts';

/** A button that acts at once, and spins until that has ended. */
export function ActionButton({
  action,
  ...props
}: Omit<ButtonProps, 'onClick'> & { action: () => Promise<unknown> }): ReactNode {
  const run = useMutation({ mutationFn: action, onError: toastError });
  return <Button loading={run.isPending} onClick={() => run.mutate()} {...props} />;
}

interface ActionSwitchProps {
  label: string;
  hideLabel?: boolean;
  checked: boolean;
  action: (checked: boolean) => Promise<unknown>;
}

/** A switch that saves at once, and goes back if that fails. */
export function ActionSwitch({ checked, action, ...props }: ActionSwitchProps): ReactNode {
  const run = useMutation({ mutationFn: (next: boolean) => action(next), onError: toastError });
  return (
    <Switch
      checked={run.isPending ? run.variables : checked}
      onChange={({ target }) => run.isPending || run.mutate(target.checked)}
      {...props}
    />
  );
}

/** The menu of what can be done with one thing. */
export function MoreMenu({ of, children }: { of: string; children: ReactNode }): ReactNode {
  return (
    <Menu trigger={<IconButton size="small" label={`Actions for ${of}`} icon={Ellipsis} />}>
      {children}
    </Menu>
  );
}

interface FormProps {
  submitLabel: string;
  onSubmit: (values: FormData) => Promise<unknown>;
  /** Beside the submit button. */
  actions?: ReactNode;
  /** Why it cannot be submitted now. It takes the place of the error and the buttons. */
  refusal?: ReactNode;
  children: ReactNode;
}

/** A form on a page, which shows why its submission failed. */
export function Form({ submitLabel, onSubmit, actions, refusal, children }: FormProps): ReactNode {
  return (
    <SubmittingForm
      className="stack form"
      onSubmit={onSubmit}
      refused={Boolean(refusal)}
      footer={(pending) =>
        refusal || (
          <div className="row">
            <Button type="submit" variant="primary" loading={pending}>
              {submitLabel}
            </Button>
            {actions}
          </div>
        )
      }
    >
      {children}
    </SubmittingForm>
  );
}
