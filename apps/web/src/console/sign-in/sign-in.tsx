import type { ReactNode } from 'react';
import { CenteredPage, Panel } from '../../ui/index.ts';

export default function SignIn(): ReactNode {
  return (
    <CenteredPage title="Sign in">
      <Panel>
        Open the link that <code>gangway dev</code> printed.
      </Panel>
    </CenteredPage>
  );
}
