import type { ReactNode } from 'react';
import { encode } from '#client';
import { Loaded, Page, Panel } from '../../ui/index.ts';
import { useRead } from '../api/graphql.ts';
import {
  DeletedResourcesDocument,
  RevisionsDocument,
  type ResourceKind,
} from '../generated/operations.ts';
import { BackLink, Named, When } from '../parts/display.tsx';
import { NotFound } from '../parts/not-found.tsx';
import { PagedTable } from '../parts/paging.tsx';
import { Revisions } from './revisions.tsx';

interface ListOfKind {
  kind: ResourceKind;
  /** The path of the page that lists resources of this kind. */
  list: string;
}

/** Shows nothing while nothing has been deleted. */
export function DeletedList({ kind, list }: ListOfKind): ReactNode {
  const { data } = useRead(DeletedResourcesDocument, { kind });
  if (!data?.deletedResources.nodes.length) return null;
  return (
    <Panel flush title="Deleted" description="Open one to see its history, or to restore it.">
      <PagedTable
        label="Deleted"
        query={DeletedResourcesDocument}
        variables={{ kind }}
        select={({ deletedResources }) => deletedResources}
        rowKey={({ name }) => name}
        empty={null}
        columns={[
          {
            header: 'Name',
            cell: ({ name }) => <Named name={name} to={list + encode`/${name}?tab=history`} />,
          },
          { header: 'By', cell: ({ author }) => author },
          { header: 'When', cell: ({ deletedAt }) => <When value={deletedAt} /> },
        ]}
      />
    </Panel>
  );
}

interface DeletedPageProps extends ListOfKind {
  name: string;
  noun: string;
  listTitle: string;
}

/** In place of a resource that does not exist: its history, if it ever did. */
export function DeletedPage({ kind, name, noun, list, listTitle }: DeletedPageProps): ReactNode {
  return (
    <Loaded query={useRead(RevisionsDocument, { kind, name })}>
      {({ revisions }) =>
        revisions.nodes.length === 0 ? (
          <NotFound what={noun} back={list} />
        ) : (
          <Page title={name} description={`This ${noun} was deleted.`}>
            <BackLink to={list}>{listTitle}</BackLink>
            <Revisions resource={{ kind, name, version: 0 }} />
          </Page>
        )
      }
    </Loaded>
  );
}
