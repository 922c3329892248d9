import { useLayoutEffect, useRef, type ReactNode } from 'react';
import temml from 'temml';
import 'temml/dist/Temml-Local.css';
import type { MathsToken } from './lexer.ts';

/** TeX as MathML, or as it was written if it does not parse. Commands that link or load are refused. */
export default function Maths({ raw, tex, display }: MathsToken): ReactNode {
  const place = useRef<HTMLSpanElement>(null);
  useLayoutEffect(() => {
    try {
      // To TeX a percent sign begins a comment, and would hide the rest of its line.
      const source = tex.replace(/\\.|%/g, (found) => (found === '%' ? '\\%' : found));
      temml.render(source, place.current!, {
        displayMode: display,
        throwOnError: true,
        trust: false,
        maxSize: [10, 100],
      });
    } catch {
      place.current!.textContent = raw;
    }
  }, [raw, tex, display]);
  // A wide formula scrolls, which takes the keyboard's focus.
  return (
    <span
      ref={place}
      className="maths"
      data-display={display}
      title={tex.trim()}
      tabIndex={display ? 0 : undefined}
    />
  );
}
