import { PanelLeft, type LucideIcon } from 'lucide-react';
import { Dialog } from 'radix-ui';
import { Suspense, useState, useSyncExternalStore, type ReactNode } from 'react';
import { NavLink, useLocation, type NavLinkProps } from 'react-router';
import { IconButton, LoadingState, Logo } from '../ui/index.ts';
import './shell.css';

const wideScreen = matchMedia('(min-width: 52rem)');

function watchScreen(listener: () => void): () => void {
  wideScreen.addEventListener('change', listener);
  return () => wideScreen.removeEventListener('change', listener);
}

interface AppShellProps {
  /** On a narrow screen it is a drawer. */
  sidebar: ReactNode;
  /** The bar above the page. */
  bar?: ReactNode;
  children: ReactNode;
}

export function AppShell({ sidebar, bar, children }: AppShellProps): ReactNode {
  const wide = useSyncExternalStore(watchScreen, () => wideScreen.matches);
  return (
    <div className="shell">
      {wide && (
        <nav className="sidebar" aria-label="Main">
          <a
            className="skip-link button"
            data-variant="primary"
            href="#content"
            onClick={skipToContent}
          >
            Skip to content
          </a>
          {sidebar}
        </nav>
      )}
      <div className="shell-column">
        {(bar || !wide) && (
          <header className="shell-bar">
            {!wide && <Drawer>{sidebar}</Drawer>}
            {bar ?? <Logo />}
          </header>
        )}
        <main id="content" className="shell-main" tabIndex={-1}>
          <Suspense fallback={<LoadingState />}>{children}</Suspense>
        </main>
      </div>
    </div>
  );
}

/** Following the link would count as a navigation, which starts a new chat. */
function skipToContent(event: { preventDefault(): void }): void {
  event.preventDefault();
  document.getElementById('content')?.focus();
}

function Drawer({ children }: { children: ReactNode }): ReactNode {
  // It is open only at the location where it was opened, so following a link closes it.
  const location = useLocation();
  const [openAt, setOpenAt] = useState<object>();
  return (
    <Dialog.Root
      open={openAt === location}
      onOpenChange={(open) => setOpenAt(open ? location : undefined)}
    >
      <Dialog.Trigger asChild>
        <IconButton label="Open menu" icon={PanelLeft} />
      </Dialog.Trigger>
      <Dialog.Portal>
        <Dialog.Overlay className="scrim" />
        <Dialog.Content className="drawer" aria-describedby={undefined}>
          <Dialog.Title className="visually-hidden">Menu</Dialog.Title>
          <nav className="sidebar" aria-label="Main">
            {children}
          </nav>
        </Dialog.Content>
      </Dialog.Portal>
    </Dialog.Root>
  );
}

export function NavItem({
  icon: Icon,
  children,
  ...props
}: NavLinkProps & { icon?: LucideIcon; children: ReactNode }): ReactNode {
  return (
    <NavLink className="nav-item" {...props}>
      {Icon && <Icon />}
      <span className="truncate">{children}</span>
    </NavLink>
  );
}

export function NavGroup({ label, children }: { label: string; children: ReactNode }): ReactNode {
  return (
    <div className="nav-group" role="group" aria-label={label}>
      <div className="nav-label" aria-hidden>
        {label}
      </div>
      {children}
    </div>
  );
}
