import { ChevronsUpDown, Plus } from 'lucide-react';
import type { ReactNode } from 'react';
import { useNavigate } from 'react-router';
import { encode } from '#client';
import { addressIn } from '../session/addresses.ts';
import { useSession, type Session } from '../session/session.tsx';
import { LogoMark, Menu, MenuChoices, MenuItem, MenuSeparator } from '../ui/index.ts';

interface ProjectMenuProps {
  /** Where picking a project or an organisation goes, as the open page belongs to the one before. */
  home: string;
  projects: Session['projects'];
}

export function ProjectMenu({ home, projects }: ProjectMenuProps): ReactNode {
  const { dev, others, project, selectProject, ...session } = useSession();
  const { organisation } = session;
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
      {!dev && (
        <>
          <MenuSeparator />
          <MenuChoices
            label="Organisation"
            value={organisation.slug}
            options={[session, ...others].map(({ organisation: { slug, name }, user }) => ({
              value: slug,
              label: name,
              description: `${slug} · ${user.email}`,
            }))}
            onChange={(slug) =>
              slug !== organisation.slug && location.assign(addressIn(slug, home))
            }
          />
          <MenuItem
            icon={Plus}
            onSelect={() => location.assign(encode`/sign-in?org=&next=${home}`)}
          >
            Sign in to another organisation
          </MenuItem>
        </>
      )}
    </Menu>
  );
}
