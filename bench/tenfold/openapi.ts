import assert from 'node:assert/strict';
import { OutlineDocumentDocument } from '../../apps/web/src/console/generated/operations.ts';
import { createProject, eventually } from '../../test/harness/index.ts';
import { openApi, startRestApi } from '../../test/servers/rest-api.ts';
import { newUser } from '../gangway.ts';
import { restConnector } from '../rest.ts';
import { prose } from '../upstream/seeded.ts';
import type { Feature } from './feature.ts';

const text = (name: string) => ({ type: 'string', description: prose(name, 80) });

/** Each kind of thing has two operations, and a schema that refers to one that all share. */
function documentOf(operations: number): object {
  const paths: Record<string, object> = {};
  const schemas: Record<string, object> = {
    Owner: { type: 'object', properties: { name: text('name'), email: text('email') } },
  };
  for (let n = 0; n < operations / 2; n++) {
    const fields = Array.from({ length: 10 }, (_, at) => [`field_${at}`, text(`${n} ${at}`)]);
    const owner = { $ref: '#/components/schemas/Owner' };
    schemas[`Thing${n}`] = { type: 'object', properties: { ...Object.fromEntries(fields), owner } };
    const content = { 'application/json': { schema: { $ref: `#/components/schemas/Thing${n}` } } };
    const operation = (verb: string) => ({
      operationId: `${verb}-thing-${n}`,
      description: prose(verb + n, 200),
      tags: [`group-${n % 20}`],
      responses: { 200: { description: 'The thing', content } },
    });
    paths[`/things-${n}/{id}`] = {
      parameters: [{ name: 'id', in: 'path', required: true, schema: text('id') }],
      get: operation('get'),
      put: { ...operation('put'), requestBody: { content } },
    };
  }
  return openApi(paths, { components: { schemas } });
}

export const openApiDiscovery: Feature = {
  unit: 'operations of an OpenAPI document',
  usualSize: () => 100,
  async time({ gangway: { stack }, cleanup, counted }, operations) {
    const api = await startRestApi(JSON.stringify(documentOf(operations)));
    cleanup.defer(async () => void (await api.close()));
    const files = { 'connectors/shop.yaml': restConnector(api.url, api.documentUrl) };
    await counted('deploy, until a user is offered the tools', 3, async () => {
      const user = await newUser(await createProject(files, { stack }));
      await eventually(
        async () => {
          const { tools } = await user.tools('api');
          const listed = tools.filter(({ path }: { path: string }) => path.startsWith('/api/'));
          assert.equal(listed.length, operations);
        },
        { timeoutMs: 120_000, intervalMs: 50 },
      );
    });
    const project = await createProject({}, { stack });
    await counted("the console's reading of it", 3, async () => {
      const { outlineDocument } = await project.graphql(String(OutlineDocumentDocument), {
        url: api.documentUrl,
      });
      assert.equal(outlineDocument.outline.operations.length, operations);
    });
  },
};
