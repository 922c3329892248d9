import type { ReactNode } from 'react';
import { Logo } from './logo.tsx';

interface SectionProps {
  title: string;
  description?: ReactNode;
  actions?: ReactNode;
  children: ReactNode;
}

export function Page({
  title,
  description,
  actions,
  narrow,
  children,
}: SectionProps & { narrow?: boolean }): ReactNode {
  return (
    <div className="page" data-narrow={narrow}>
      <title>{`${title} · Gangway`}</title>
      <header className="page-header">
        <div>
          <h1>{title}</h1>
          {description && <p className="muted">{description}</p>}
        </div>
        {actions && <div className="row">{actions}</div>}
      </header>
      {children}
    </div>
  );
}

/** A page with one task and no navigation, such as signing in. */
export function CenteredPage({
  title,
  children,
}: {
  title: string;
  children: ReactNode;
}): ReactNode {
  return (
    <main className="centered-page">
      <title>{`${title} · Gangway`}</title>
      <Logo />
      <div className="stack">
        <h1>{title}</h1>
        {children}
      </div>
    </main>
  );
}

/** `flush` drops the padding, for a table or a list. */
export function Panel({
  title,
  description,
  actions,
  flush,
  children,
}: Partial<SectionProps> & { flush?: boolean }): ReactNode {
  return (
    <section className="panel">
      {title && (
        <header className="panel-header">
          <div>
            <h2>{title}</h2>
            {description && <p className="muted small">{description}</p>}
          </div>
          {actions && <div className="row">{actions}</div>}
        </header>
      )}
      <div className="panel-body" data-flush={flush}>
        {children}
      </div>
    </section>
  );
}
