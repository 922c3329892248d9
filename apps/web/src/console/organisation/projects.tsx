import { FolderOpen, Plus } from 'lucide-react';
import type { ReactNode } from 'react';
import { encode } from '#client';
import { Badge, Button, EmptyState, Field, FormDialog, Input, Panel } from '../../ui/index.ts';
import { useMutate } from '../api/graphql.ts';
import {
  CreateProjectDocument,
  DeleteProjectDocument,
  ProjectsDocument,
} from '../generated/operations.ts';
import { useDialogs } from '../parts/dialogs.tsx';
import { Named, When } from '../parts/display.tsx';
import { actionsColumn, PagedTable } from '../parts/paging.tsx';
import { textOf } from '../parts/text.ts';
import { SuspendButton } from './suspensions.tsx';

export function Projects(): ReactNode {
  const mutate = useMutate();
  const { open, confirm } = useDialogs();

  function create(): void {
    open((props) => (
      <FormDialog
        title="New project"
        submitLabel="Create"
        onSubmit={(form) =>
          mutate(CreateProjectDocument, { slug: textOf(form, 'slug') }, 'The project is ready.')
        }
        {...props}
      >
        <Field label="Slug" hint="Permanent. Lower-case letters, digits and hyphens.">
          <Input mono required name="slug" autoComplete="off" placeholder="support" />
        </Field>
      </FormDialog>
    ));
  }

  function remove(slug: string): void {
    confirm({
      title: `Delete ${slug}?`,
      description:
        'Its connections, agents, conversations and audit records are deleted, and its connected accounts revoked. This cannot be undone.',
      submitLabel: 'Delete the project',
      typed: slug,
      action: () => mutate(DeleteProjectDocument, { slug }, `Deleted ${slug}.`),
    });
  }

  return (
    <Panel
      flush
      title="Projects"
      description="Each has its own connections, agents, policy and audit log."
      actions={
        <Button icon={Plus} onClick={create}>
          New project
        </Button>
      }
    >
      <PagedTable
        label="Projects"
        query={ProjectsDocument}
        variables={{}}
        select={(data) => data.projects}
        rowKey={({ slug }) => slug}
        empty={
          <EmptyState icon={FolderOpen} title="No projects yet">
            Make one to add connections and agents.
          </EmptyState>
        }
        columns={[
          {
            header: 'Project',
            cell: ({ slug, displayName }) => (
              <Named
                avatar="square"
                name={displayName}
                detail={slug !== displayName && slug}
                to={encode`/console?project=${slug}`}
              />
            ),
          },
          {
            header: 'Status',
            cell: ({ suspendedAt }) => (
              <Badge dot tone={suspendedAt ? 'danger' : 'success'}>
                {suspendedAt ? 'Suspended' : 'Active'}
              </Badge>
            ),
          },
          { header: 'Created', cell: ({ createdAt }) => <When value={createdAt} /> },
          {
            ...actionsColumn,
            cell: ({ slug }) => (
              <span className="inline">
                <SuspendButton size="small" project={slug} />
                <Button size="small" aria-label={`Delete ${slug}`} onClick={() => remove(slug)}>
                  Delete
                </Button>
              </span>
            ),
          },
        ]}
      />
    </Panel>
  );
}
