import type { ReactNode } from 'react';
import mark from './images/mark.svg';

export function LogoMark({ size }: { size: number }): ReactNode {
  return <img src={mark} alt="" width={size} height={size} />;
}

export function Logo(): ReactNode {
  return (
    <span className="logo">
      <LogoMark size={26} />
      Gangway
    </span>
  );
}
