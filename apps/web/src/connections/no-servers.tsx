import { Plug } from 'lucide-react';
import type { ReactNode } from 'react';
import { EmptyState } from '../ui/index.ts';

export function NoServers(): ReactNode {
  return (
    <EmptyState icon={Plug} title="No external tools">
      Servers that an admin opens to you will be listed here.
    </EmptyState>
  );
}
