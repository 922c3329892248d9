import { useMutation } from '@tanstack/react-query';
import { createContext, useState, type ReactNode } from 'react';
import { Alert } from './alert.tsx';
import { placeFaults, type NamedControl } from './place-faults.ts';

/** What the last submission said against it, or warned of once it was saved. */
interface Notes {
  tone: 'danger' | 'warning';
  /** By the control's id. */
  at: Record<string, string | undefined>;
  rest: string[];
}

const none: Notes = { tone: 'danger', at: {}, rest: [] };

/** Each `Field` in a form finds its own note here. */
export const FormNotes = createContext(none);

type Control = HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement;

function namedControl(control: Control): NamedControl {
  const options = control instanceof HTMLSelectElement ? [...control.options] : [];
  return {
    name: control.name,
    label: control.labels?.[0]?.textContent ?? control.name,
    options: Object.fromEntries(options.map(({ value, text }) => [value, text])),
  };
}

function notesOf(form: HTMLFormElement, tone: Notes['tone'], text: string): Notes {
  const controls = [...form.querySelectorAll<Control>('.field [name]')];
  const { at, rest } = placeFaults(text, controls.map(namedControl));
  const concerned = controls.filter(({ name }) => Object.hasOwn(at, name));
  // A switch has no `Field` to show its note, and several boxes may share a name.
  const marked = concerned.filter(({ id }) => id);
  rest.push(...new Set(concerned.flatMap(({ id, name }) => (id ? [] : at[name]!))));
  if (tone === 'danger') marked[0]?.focus();
  return { tone, rest, at: Object.fromEntries(marked.map(({ id, name }) => [id, at[name]])) };
}

interface SubmittingFormProps {
  className: string;
  /** It may reject with faults, or resolve to `{ warnings }`. */
  onSubmit: (values: FormData) => Promise<unknown>;
  /** Something else explains why it was not saved, so the faults are dropped. */
  refused?: boolean;
  footer: (pending: boolean) => ReactNode;
  children: ReactNode;
}

/** The form under all forms. It shows each fault at the `Field` whose control's `name` it begins with. */
export function SubmittingForm({
  className,
  onSubmit,
  refused,
  footer,
  children,
}: SubmittingFormProps): ReactNode {
  const [notes, setNotes] = useState(none);
  if (refused && notes !== none) setNotes(none);
  const submit = useMutation({
    mutationFn: ({ form, submitter }: { form: HTMLFormElement; submitter: HTMLElement | null }) =>
      onSubmit(new FormData(form, submitter)),
    onMutate: () => setNotes(none),
    onError: ({ message }, { form }) => setNotes(notesOf(form, 'danger', message)),
    onSuccess(outcome, { form }) {
      const { warnings } = (outcome ?? {}) as { warnings?: { message: string }[] | null };
      const text = warnings?.map(({ message }) => message).join('\n');
      if (text) setNotes(notesOf(form, 'warning', text));
    },
  });
  return (
    <form
      className={className}
      onSubmit={(event) => {
        event.preventDefault();
        // React bubbles events through portals, to any form that rendered this one's dialog.
        event.stopPropagation();
        submit.mutate({ form: event.currentTarget, submitter: event.nativeEvent.submitter });
      }}
      onChange={({ target }) => {
        if (notes.at[target.id])
          setNotes({ ...notes, at: { ...notes.at, [target.id]: undefined } });
      }}
    >
      <FormNotes value={notes}>{children}</FormNotes>
      {notes.rest.length > 0 && <Alert tone={notes.tone}>{notes.rest.join(' ')}</Alert>}
      {footer(submit.isPending)}
    </form>
  );
}
