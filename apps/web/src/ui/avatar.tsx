import type { CSSProperties, ReactNode } from 'react';

/** A name's first letter, on a colour that the name decides. Servers are `square`, people round. */
export function Avatar({ name, square }: { name: string; square?: boolean }): ReactNode {
  const letters = [...name.trim()];
  const hue = letters.reduce((sum, letter) => (sum * 31 + letter.charCodeAt(0)) % 360, 7);
  return (
    <span
      className="avatar"
      data-square={square}
      style={{ '--hue': hue } as CSSProperties}
      aria-hidden
    >
      {letters[0]?.toUpperCase()}
    </span>
  );
}
