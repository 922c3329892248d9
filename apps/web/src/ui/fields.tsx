import { ChevronDown } from 'lucide-react';
import { createContext, use, useId, type ComponentProps, type ReactNode } from 'react';
import { FormNotes } from './submission.tsx';

/** What ties a control to the label, hint and error of the `Field` around it. */
const ControlProps = createContext<{
  id?: string;
  'aria-describedby'?: string;
  'aria-invalid'?: boolean;
}>({});

interface FieldProps {
  label: ReactNode;
  hint?: ReactNode;
  error?: ReactNode;
  children: ReactNode;
}

export function Field({ label, hint, error, children }: FieldProps): ReactNode {
  const id = useId();
  const notes = use(FormNotes);
  const note = error || notes.at[id];
  const tone = error ? 'danger' : notes.tone;
  const invalid = Boolean(note) && tone === 'danger';
  const noteId = note || hint ? `${id}-note` : undefined;
  return (
    <div className="field">
      <label className="field-label" htmlFor={id}>
        {label}
      </label>
      <ControlProps value={{ id, 'aria-describedby': noteId, 'aria-invalid': invalid }}>
        {children}
      </ControlProps>
      {note ? (
        <p id={noteId} className="field-error" data-tone={tone} role="alert">
          {note}
        </p>
      ) : (
        hint && (
          <p id={noteId} className="muted small">
            {hint}
          </p>
        )
      )}
    </div>
  );
}

export function Input({ mono, ...props }: ComponentProps<'input'> & { mono?: boolean }): ReactNode {
  return <input className="input" data-mono={mono} {...use(ControlProps)} {...props} />;
}

export function Textarea({
  mono,
  ...props
}: ComponentProps<'textarea'> & { mono?: boolean }): ReactNode {
  return (
    <textarea
      className="input"
      data-mono={mono}
      spellCheck={!mono}
      rows={4}
      {...use(ControlProps)}
      {...props}
    />
  );
}

export function Select(props: ComponentProps<'select'>): ReactNode {
  return (
    <span className="select">
      <select className="input" {...use(ControlProps)} {...props} />
      <ChevronDown />
    </span>
  );
}

interface ToggleProps extends ComponentProps<'input'> {
  label: string;
  /** Leaves the label to screen readers, as in a table's cell. */
  hideLabel?: boolean;
}

export function Checkbox({ label, hideLabel, ...props }: ToggleProps): ReactNode {
  return (
    <label className="toggle">
      <input type="checkbox" {...props} />
      <span className={hideLabel ? 'visually-hidden' : undefined}>{label}</span>
    </label>
  );
}

export function Switch(props: ToggleProps): ReactNode {
  return <Checkbox role="switch" {...props} />;
}
