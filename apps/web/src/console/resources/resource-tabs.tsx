import { Trash2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { useNavigate } from 'react-router';
import { MenuItem } from '../../ui/index.ts';
import { useMutate } from '../api/graphql.ts';
import { DeleteResourceDocument, type EditableFragment } from '../generated/operations.ts';
import { MoreMenu } from '../parts/actions.tsx';
import { useDialogs } from '../parts/dialogs.tsx';
import { LinkedTabs } from '../parts/filters.tsx';
import { usedBy } from '../parts/text.ts';
import { PolicyEditor } from '../policy/policy-editor.tsx';
import { Revisions } from './revisions.tsx';
import { SourceEditor } from './source-editor.tsx';

type Tab = 'Policy' | 'Source' | 'History';

interface ResourceTabsProps {
  resource: EditableFragment;
  /** Contents by label. `true` stands for one of the tabs that resources share. */
  tabs: Record<string, ReactNode>;
}

export function ResourceTabs({ resource, tabs }: ResourceTabsProps): ReactNode {
  const shared: Record<Tab, ReactNode> = {
    Policy: <PolicyEditor resource={resource} />,
    Source: <SourceEditor resource={resource} />,
    History: <Revisions resource={resource} />,
  };
  return (
    <LinkedTabs
      label={resource.name}
      tabs={Object.entries(tabs)
        .filter(([, content]) => content)
        .map(([label, content]) => ({
          label,
          value: label.toLowerCase(),
          content: (
            <div className="stack roomy">{content === true ? shared[label as Tab] : content}</div>
          ),
        }))}
    />
  );
}

interface ResourceMenuProps {
  resource: EditableFragment;
  /** What deleting it brings about. */
  consequence: string;
  /** Where to go once it is deleted. */
  list: string;
}

export function ResourceMenu({
  resource: { kind, name, version, dependants },
  consequence,
  list,
}: ResourceMenuProps): ReactNode {
  const mutate = useMutate();
  const navigate = useNavigate();
  const { confirm } = useDialogs();

  function remove(): void {
    confirm({
      title: `Delete ${name}?`,
      description: consequence,
      warnings: usedBy(dependants),
      submitLabel: 'Delete',
      typed: kind === 'connector' ? name : undefined,
      async action() {
        await mutate(DeleteResourceDocument, { kind, name, version }, `Deleted ${name}.`);
        await navigate(list);
      },
    });
  }

  return (
    <MoreMenu of={name}>
      <MenuItem danger icon={Trash2} onSelect={remove}>
        Delete
      </MenuItem>
    </MoreMenu>
  );
}
