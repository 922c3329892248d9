import type { ReactNode } from 'react';
import { useSession } from '../../session/session.tsx';
import { Checkbox, Field, Input, Textarea } from '../../ui/index.ts';
import type { PersonFragment, PersonInput } from '../generated/operations.ts';
import { jsonObjectOf, linesOf, textOf } from '../parts/text.ts';

/** The fields of `personInput`. Without a person, those of an invitation. */
export function PersonFields({ person }: { person?: PersonFragment }): ReactNode {
  const { projects } = useSession();
  return (
    <>
      <Field label="Name">
        <Input name="name" autoComplete="off" defaultValue={person?.name ?? ''} />
      </Field>
      <fieldset className="stack tight">
        <legend className="field-label">Roles</legend>
        <Checkbox
          name="aiAccess"
          label="May chat and call tools"
          defaultChecked={person?.aiAccess ?? true}
        />
        <Checkbox
          name="orgAdmin"
          label="Admin of the organisation, and of every project"
          defaultChecked={person?.orgAdmin}
        />
        {projects.map(({ slug, displayName }) => (
          <Checkbox
            key={slug}
            name="adminOf"
            value={slug}
            label={`Admin of ${displayName}`}
            defaultChecked={person?.adminOf.includes(slug)}
          />
        ))}
      </fieldset>
      <Field label="Groups" hint="One to a line, or with commas between.">
        <Textarea name="groups" rows={2} defaultValue={person?.assignedGroups.join('\n')} />
      </Field>
      {person && (
        <Field
          label="Attributes"
          hint={'As JSON, such as {"region": "emea"}, which policies read as .user.region.'}
        >
          <Textarea
            mono
            name="attributes"
            rows={3}
            defaultValue={JSON.stringify(person.attributes, null, 2)}
          />
        </Field>
      )}
    </>
  );
}

/** A directory's name, such as `cn=ops,dc=acme`, keeps its commas, and so does a group that they have. */
function groupsOf(text: string, current: string[] = []): string[] {
  return linesOf(text).flatMap((line) =>
    current.includes(line) || line.includes('=') ? line : linesOf(line.replaceAll(',', '\n')),
  );
}

const blank: PersonInput = { name: '', aiAccess: true, orgAdmin: false, adminOf: [], groups: [] };

/** What the form changes, so that the rest stays: another admin's edit, or an earlier invitation's. */
export function personInput(form: FormData, before?: PersonFragment): PersonInput {
  const input: PersonInput = {
    name: textOf(form, 'name'),
    aiAccess: form.has('aiAccess'),
    orgAdmin: form.has('orgAdmin'),
    adminOf: form.getAll('adminOf').map(String),
    groups: groupsOf(textOf(form, 'groups'), before?.groups),
  };
  if (before) input.attributes = jsonObjectOf(textOf(form, 'attributes'), 'attributes') ?? {};
  const saved: Record<string, unknown> = before
    ? { ...before, name: before.name ?? '', groups: before.assignedGroups }
    : blank;
  return Object.fromEntries(
    Object.entries(input).filter(
      ([key, value]) => JSON.stringify(value) !== JSON.stringify(saved[key]),
    ),
  );
}
