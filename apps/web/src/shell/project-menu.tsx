import { ChevronsUpDown } from 'lucide-react';
import type { ReactNode } from 'react';
import { useNavigate } from 'react-router';
import { useSession, type Session } from '../session/session.tsx';
import { LogoMark, Menu, MenuChoices } from '../ui/index.ts';

interface ProjectMenuProps {
  /** Where picking a project goes, as the open page belongs to the one before. */
  home: string;
  projects: Session['projects'];
}

export function ProjectMenu({ home, projects }: ProjectMenuProps): ReactNode {
  const { organisation, project, selectProject } = useSession();
  const navigate = useNavigate();
  return (
    <Menu
      align="start"
      trigger={
        <button type="button" className="nav-item nav-switcher" title="Project">
          <LogoMark size={30} />
          <span className="grow">
            <strong className="truncate">{project?.displayName ?? 'No project'}</strong>
            <span className="truncate muted small">{organisation.name}</span>
          </span>
          <ChevronsUpDown />
        </button>
      }
    >
      <MenuChoices
        label="Project"
        value={project?.slug ?? ''}
        options={projects.map(({ slug, displayName }) => ({ value: slug, label: displayName }))}
        onChange={(slug) => {
          selectProject(slug);
          void navigate(home);
        }}
      />
    </Menu>
  );
}
