import { Component, type ReactNode } from 'react';
import { ErrorState } from '../ui/index.ts';

/** Also catches a chunk that an upgrade of the server has replaced, which a reload mends. */
export class CrashBoundary extends Component<{ children: ReactNode }, { error?: Error }> {
  override state: { error?: Error } = {};

  static getDerivedStateFromError(error: Error): { error: Error } {
    return { error };
  }

  override render(): ReactNode {
    if (!this.state.error) return this.props.children;
    return (
      <ErrorState
        title="This page stopped working"
        error={this.state.error}
        onRetry={() => location.reload()}
      />
    );
  }
}
