import { ChevronDown, Eye } from 'lucide-react';
import type { ReactNode } from 'react';
import { useSession } from '../session/session.tsx';
import { Button, Menu, MenuChoices } from '../ui/index.ts';

/** Picks the mock user to be. It shows under `gangway dev` alone. */
export function ViewAsMenu({ onChange }: { onChange?: () => void }): ReactNode {
  const { dev, mockUser, selectMockUser } = useSession();
  if (!dev || !mockUser) return null;
  return (
    <Menu
      trigger={
        <Button size="small" icon={Eye}>
          <span className="muted">View as</span> {mockUser.name ?? mockUser.email}
          <ChevronDown />
        </Button>
      }
    >
      <MenuChoices
        label="Mock users"
        value={mockUser.email}
        options={dev.mockUsers.map(({ email, name }) => ({
          value: email,
          label: name ?? email,
          description: name && email,
        }))}
        onChange={(email) => {
          selectMockUser(email);
          onChange?.();
        }}
      />
    </Menu>
  );
}
