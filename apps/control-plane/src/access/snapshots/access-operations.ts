import { Inject, Injectable } from '@nestjs/common';
import { isConnectable, type ServerSummary } from '#contracts';
import { SETTINGS, type Settings } from '#server';
import { Catalog } from '../../connections/catalog/catalog.ts';
import { GrantStore } from '../../connections/grants/grant.store.ts';
import { OwnAccounts, summaryOf } from '../../connections/grants/own-accounts.ts';
import { Operations } from '../../platform/operations/operations.ts';
import { allowsConnector, Permits, seesConnector } from '../../projects/callers/permits.ts';
import { snapshotOf } from './snapshot.ts';

@Injectable()
export class AccessOperations {
  constructor(
    @Inject(SETTINGS) settings: Settings,
    operations: Operations,
    permits: Permits,
    catalog: Catalog,
    grants: GrantStore,
  ) {
    operations.handle('project.read', async (_request, { principal }) =>
      snapshotOf(await permits.projectOf(principal), settings),
    );

    operations.handle('access.read', async (_request, { principal }) => {
      const { kind, user, projectAdmin } = principal;
      const project = await permits.projectOf(principal);
      const rules = permits.rules(project, principal);
      const visible = [...project.connectors.values()].filter((connector) =>
        seesConnector(project, connector, kind, rules),
      );
      const connectors = await catalog.accessFor(project, principal, visible);
      return { kind, user, projectAdmin, rulesJson: JSON.stringify(rules), connectors };
    });

    operations.handle('access.closed', async (_request, { principal }) => {
      const { kind, userId } = principal;
      const project = await permits.projectOf(principal);
      const rules = permits.rules(project, principal);
      const held = await grants.ofUser(project.id, userId);
      const closed = [...project.connectors.values()].flatMap((connector): ServerSummary[] => {
        const { name: slug, spec } = connector;
        const own = new OwnAccounts(connector, held);
        const grant = own.default && summaryOf(own.default.grant);
        const meantForUser = spec.enabled && allowsConnector(connector, kind, rules);
        if (meantForUser ? project.isLive(connector) : !grant) return [];
        const summary = {
          slug,
          displayName: spec.displayName,
          connectable: isConnectable(spec),
          grant,
          accounts: grant && own.summaries,
        };
        return [
          { ...summary, status: 'unavailable', closed: meantForUser ? 'suspended' : 'withdrawn' },
        ];
      });
      return { closed };
    });
  }
}
