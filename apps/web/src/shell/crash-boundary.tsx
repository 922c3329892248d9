import { Component, type ReactNode } from 'react';
import { ErrorState } from '../ui/index.ts';

interface CrashBoundaryProps {
  /** By default, the error and a way to reload. */
  fallback?: ReactNode;
  children: ReactNode;
}

/** Also catches a chunk that an upgrade of the server has replaced, which a reload mends. */
export class CrashBoundary extends Component<CrashBoundaryProps, { error?: Error }> {
  override state: { error?: Error } = {};

  static getDerivedStateFromError(error: Error): { error: Error } {
    return { error };
  }

  override render(): ReactNode {
    if (!this.state.error) return this.props.children;
    if (this.props.fallback) return this.props.fallback;
    return (
      <ErrorState
        title="This page stopped working"
        error={this.state.error}
        onRetry={() => location.reload()}
      />
    );
  }
}
