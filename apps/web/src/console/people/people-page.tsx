import { UserMinus, UserPlus, UsersRound, X } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { encode } from '#client';
import {
  Button,
  EmptyState,
  Field,
  FormDialog,
  Input,
  MenuItem,
  Page,
  Panel,
  toastError,
} from '../../ui/index.ts';
import { useMutate } from '../api/graphql.ts';
import {
  AddToGroupDocument,
  DeleteGroupDocument,
  GroupsDocument,
  PeopleDocument,
  RemoveFromGroupDocument,
  type PersonFragment,
  type PersonStatus,
} from '../generated/operations.ts';
import { useDialogs } from '../parts/dialogs.tsx';
import { Named, Tags, When } from '../parts/display.tsx';
import {
  Choice,
  LinkedTabs,
  NoMatch,
  stateOptions,
  useParam,
  useSearch,
} from '../parts/filters.tsx';
import { actionsColumn, PagedTable } from '../parts/paging.tsx';
import { textOf } from '../parts/text.ts';
import { InviteDialog, PersonBadge, PersonMenu, personStates } from './person-actions.tsx';

export default function PeoplePage(): ReactNode {
  const { open } = useDialogs();
  return (
    <Page
      title="People"
      description="The members of your organisation, with their roles and groups."
      actions={
        <Button
          variant="primary"
          icon={UserPlus}
          onClick={() => open((props) => <InviteDialog {...props} />)}
        >
          Invite
        </Button>
      }
    >
      <LinkedTabs
        label="People"
        tabs={[
          { value: 'members', label: 'Members', content: <Members /> },
          { value: 'groups', label: 'Groups', content: <Groups /> },
        ]}
      />
    </Page>
  );
}

function roleOf({ orgAdmin, adminOf, aiAccess }: PersonFragment): string {
  const role = orgAdmin
    ? 'Organisation admin'
    : adminOf.length > 0
      ? `Admin of ${adminOf.join(', ')}`
      : 'Member';
  return aiAccess ? role : `${role}, no AI access`;
}

function Members(): ReactNode {
  const mutate = useMutate();
  const { open } = useDialogs();
  const [search, searchBox] = useSearch('Find a person');
  const [status, setStatus] = useState<PersonStatus | ''>('');
  const [group, setGroup] = useParam('group');

  function addToGroup({ id, email }: PersonFragment): void {
    open((props) => (
      <FormDialog
        title={`Add ${email} to a group`}
        submitLabel="Add"
        onSubmit={(form) =>
          mutate(AddToGroupDocument, { group: textOf(form, 'group'), people: [id] })
        }
        {...props}
      >
        <Field label="Group" hint="A new name makes a new group.">
          <Input required name="group" />
        </Field>
      </FormDialog>
    ));
  }

  return (
    <Panel flush>
      <div className="toolbar">
        {searchBox}
        <Choice
          label="Status"
          value={status}
          options={stateOptions(personStates)}
          onChange={setStatus}
        />
        {group && (
          <Button icon={X} title="Remove this filter" onClick={() => setGroup('')}>
            Group: {group}
          </Button>
        )}
      </div>
      <PagedTable
        label="Members"
        query={PeopleDocument}
        variables={{ search, status: status || null, group: group || null }}
        select={(data) => data.people}
        rowKey={({ id }) => id}
        empty={<NoMatch />}
        columns={[
          {
            header: 'Person',
            cell: ({ id, name, email }) => (
              <Named
                avatar="round"
                name={name || email}
                detail={name && email}
                to={`/console/people/${id}`}
              />
            ),
          },
          { header: 'Role', cell: (person) => <div className="wrap-cell">{roleOf(person)}</div> },
          { header: 'Groups', cell: ({ groups }) => <Tags names={groups} /> },
          {
            header: 'Status',
            cell: (person) => <PersonBadge person={person} />,
          },
          { header: 'Last sign-in', cell: ({ signedInAt }) => <When value={signedInAt} /> },
          {
            ...actionsColumn,
            cell: (person) => (
              <PersonMenu person={person}>
                {person.assignedGroups.includes(group) ? (
                  <MenuItem
                    icon={UserMinus}
                    onSelect={() =>
                      mutate(RemoveFromGroupDocument, { group, people: [person.id] }).catch(
                        toastError,
                      )
                    }
                  >
                    Take out of {group}
                  </MenuItem>
                ) : (
                  <MenuItem icon={UsersRound} onSelect={() => addToGroup(person)}>
                    Add to a group
                  </MenuItem>
                )}
              </PersonMenu>
            ),
          },
        ]}
      />
    </Panel>
  );
}

function Groups(): ReactNode {
  const mutate = useMutate();
  const { confirm } = useDialogs();

  function remove(group: string): void {
    confirm({
      title: `Delete the group ${group}?`,
      description:
        'Everyone who was assigned to it is taken out, so rules that deny this group stop holding for them. Your identity provider’s members stay.',
      submitLabel: 'Delete',
      action: () => mutate(DeleteGroupDocument, { group }),
    });
  }

  return (
    <Panel flush>
      <PagedTable
        label="Groups"
        query={GroupsDocument}
        variables={{}}
        select={(data) => data.groups}
        rowKey={({ name }) => name}
        empty={
          <EmptyState icon={UsersRound} title="No groups yet">
            Add a member to a group to make it. Groups also come from single sign-on.
          </EmptyState>
        }
        columns={[
          {
            header: 'Group',
            cell: ({ name }) => <Named name={name} to={encode`/console/people?group=${name}`} />,
          },
          { header: 'Members', cell: ({ memberCount }) => memberCount.toLocaleString() },
          {
            header: 'From',
            cell: ({ fromProvider }) => (fromProvider ? 'Identity provider' : 'Assigned here'),
          },
          {
            ...actionsColumn,
            cell: ({ name }) => (
              <Button size="small" aria-label={`Delete ${name}`} onClick={() => remove(name)}>
                Delete
              </Button>
            ),
          },
        ]}
      />
    </Panel>
  );
}
