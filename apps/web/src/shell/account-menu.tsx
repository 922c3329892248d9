import { ChevronsUpDown, CircleUser, LogOut, Monitor, Moon, Sun } from 'lucide-react';
import type { ReactNode } from 'react';
import { useNavigate } from 'react-router';
import { useSession } from '../session/session.tsx';
import { signOut } from '../session/sessions.ts';
import { Avatar, Menu, MenuChoices, MenuItem, MenuSeparator, toastError } from '../ui/index.ts';
import { useColorScheme } from './color-scheme.ts';

const colorSchemes = [
  { value: '', label: 'System', icon: Monitor },
  { value: 'light', label: 'Light', icon: Sun },
  { value: 'dark', label: 'Dark', icon: Moon },
];

export function AccountMenu(): ReactNode {
  const session = useSession();
  const { user, organisation, others } = session;
  const navigate = useNavigate();
  const [colorScheme, setColorScheme] = useColorScheme();
  return (
    <Menu
      align="start"
      trigger={
        <button type="button" className="nav-item nav-switcher" title="Account">
          <Avatar name={user.name || user.email} />
          <span className="grow">
            <span className="truncate">{user.name}</span>
            <span className="truncate muted small">{user.email}</span>
          </span>
          <ChevronsUpDown />
        </button>
      }
    >
      <MenuChoices
        label="Appearance"
        value={colorScheme}
        options={colorSchemes}
        onChange={setColorScheme}
      />
      <MenuSeparator />
      <MenuItem icon={CircleUser} onSelect={() => navigate('/console/account')}>
        Account and tokens
      </MenuItem>
      <MenuItem icon={LogOut} onSelect={() => signOut(session).catch(toastError)}>
        {others.length > 0 ? `Sign out of ${organisation.name}` : 'Sign out'}
      </MenuItem>
      {others.length > 0 && (
        <MenuItem icon={LogOut} onSelect={() => signOut().catch(toastError)}>
          Sign out of all organisations
        </MenuItem>
      )}
    </Menu>
  );
}
