import { lazy, Suspense, type ReactNode } from 'react';
import { CrashBoundary } from '../../shell/crash-boundary.tsx';
import './markdown.css';

// The parser is not needed for the first paint, but is there before the first answer.
const blocks = import('./blocks.tsx');
const Blocks = lazy(() => blocks);

/** A text that is nested too deep to parse is shown as it was typed. */
export function Markdown(props: { text: string; streaming: boolean }): ReactNode {
  const asTyped = <p className="as-typed">{props.text}</p>;
  return (
    <div className="markdown" dir="auto">
      <CrashBoundary fallback={asTyped}>
        <Suspense fallback={asTyped}>
          <Blocks {...props} />
        </Suspense>
      </CrashBoundary>
    </div>
  );
}
