import { Inject, Injectable } from '@nestjs/common';
import { SETTINGS, type Settings } from '#server';
import { Catalog } from '../../connections/catalog/catalog.ts';
import { Operations } from '../../platform/operations/operations.ts';
import { Permits, seesConnector } from '../../projects/callers/permits.ts';
import { snapshotOf } from './snapshot.ts';

@Injectable()
export class AccessOperations {
  constructor(
    @Inject(SETTINGS) settings: Settings,
    operations: Operations,
    permits: Permits,
    catalog: Catalog,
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
      return { kind, user, projectAdmin, rules, connectors };
    });
  }
}
