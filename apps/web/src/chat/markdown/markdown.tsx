import { lazy, Suspense, type ReactNode } from 'react';
import './markdown.css';

// The parser is not needed for the first paint, but is there before the first answer.
const blocks = import('./blocks.tsx');
const Blocks = lazy(() => blocks);

export function Markdown(props: { text: string; streaming: boolean }): ReactNode {
  return (
    <div className="markdown" dir="auto">
      <Suspense fallback={<p className="as-typed">{props.text}</p>}>
        <Blocks {...props} />
      </Suspense>
    </div>
  );
}
