import type { ReactNode } from 'react';
import { useRead } from '../api/graphql.ts';
import { type ResourceKind, ResourceNamesDocument } from '../generated/operations.ts';

/** An option for each resource of a kind. */
export function NameOptions({
  kind,
  always = [],
  prefix = '',
}: {
  kind: ResourceKind;
  always?: string[];
  prefix?: string;
}): ReactNode {
  const names = useRead(ResourceNamesDocument, { kind }).data?.resources.nodes.map(
    ({ name }) => name,
  );
  return [...new Set([...always, ...(names ?? [])])].map((name) => (
    <option key={name} value={prefix + name}>
      {name}
    </option>
  ));
}
