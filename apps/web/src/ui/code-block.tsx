import type { ReactNode } from 'react';
import { CopyButton } from './copy-button.tsx';

interface CodeBlockProps {
  label: string;
  code: string;
  /** Wraps long lines and limits the height, which suits data better than source code. */
  wrap?: boolean;
  /** The code with its colours. */
  children?: ReactNode;
}

export function CodeBlock({ label, code, wrap, children }: CodeBlockProps): ReactNode {
  return (
    <figure className="code-block" data-wrap={wrap}>
      <figcaption>
        <span className="truncate">{label}</span>
        <CopyButton text={code} label={`Copy ${label.toLowerCase()}`} />
      </figcaption>
      <pre tabIndex={0}>
        <code>{children || code}</code>
      </pre>
    </figure>
  );
}
