import type { LucideIcon } from 'lucide-react';
import type { ComponentProps, ReactNode } from 'react';
import { Link, type LinkProps } from 'react-router';
import { Spinner } from './spinner.tsx';

interface Look {
  variant?: 'primary' | 'secondary' | 'ghost' | 'danger';
  size?: 'medium' | 'small';
  icon?: LucideIcon;
}

export interface ButtonProps extends Look, ComponentProps<'button'> {
  /** Shows a spinner and ignores clicks. Unlike `disabled`, it keeps the keyboard's focus. */
  loading?: boolean;
}

export function Button({
  variant = 'secondary',
  size,
  icon: Icon,
  loading,
  className = '',
  children,
  onClick,
  ...props
}: ButtonProps): ReactNode {
  return (
    <button
      type="button"
      className={`button ${className}`}
      data-variant={variant}
      data-size={size}
      aria-busy={loading}
      onClick={loading ? (event) => event.preventDefault() : onClick}
      {...props}
    >
      {loading ? <Spinner /> : Icon && <Icon />}
      {children}
    </button>
  );
}

export function IconButton({
  label,
  className = '',
  ...props
}: ButtonProps & { label: string; icon: LucideIcon }): ReactNode {
  return (
    <Button
      variant="ghost"
      className={`icon-button ${className}`}
      aria-label={label}
      title={label}
      {...props}
    />
  );
}

export function LinkButton({
  variant = 'secondary',
  size,
  icon: Icon,
  children,
  ...props
}: Look & LinkProps): ReactNode {
  return (
    <Link className="button" data-variant={variant} data-size={size} {...props}>
      {Icon && <Icon />}
      {children}
    </Link>
  );
}
