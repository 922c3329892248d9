import { useEffect, useEffectEvent, type ReactNode } from 'react';
import { ServerList } from '../../connections/server-list.tsx';
import { useConnections } from '../../connections/use-tools.ts';
import { MemberRuntime } from '../../runtime/member-runtime.tsx';
import { useSession } from '../../session/session.tsx';
import { ViewAsMenu } from '../../shell/view-as-menu.tsx';
import { Loaded, Panel } from '../../ui/index.ts';
import { useReload } from '../api/graphql.ts';
import { UserTools } from '../policy/user-tools.tsx';

/** Under `gangway dev`: the servers and tools of the chosen mock user. */
export default function MockUserTools(): ReactNode {
  const { email } = useSession().mockUser!;
  const reload = useReload();
  return (
    <>
      <Panel
        flush
        title="Mock user"
        description="The servers that policy gives them, as their chat sees each one."
        actions={<ViewAsMenu />}
      >
        <MemberRuntime>
          <Servers onChange={reload} />
        </MemberRuntime>
      </Panel>
      <UserTools who={email} user={{ email }} />
    </>
  );
}

function Servers({ onChange }: { onChange: () => unknown }): ReactNode {
  const connections = useConnections();
  // Connecting lists a server's tools, which the rest of the page then knows too.
  const statuses = connections.data?.map(({ status }) => status).join();
  const changed = useEffectEvent(onChange);
  useEffect(() => {
    if (statuses) changed();
  }, [statuses]);
  return (
    <Loaded query={connections} rows={2}>
      {(servers) => <ServerList servers={servers} />}
    </Loaded>
  );
}
