import { All, Controller, Inject, Req, Res, UseFilters } from '@nestjs/common';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { GangwayError, type JsonObject } from '#contracts';
import { type ControlPlaneSettings, SETTINGS } from '#server';
import type { Actor } from '../../platform/permissions/actor.ts';
import { Allow, CurrentActor } from '../../platform/permissions/allow.ts';
import type { Collection, Stored } from './collection.ts';
import { maxResults, resourceTypes, schemas, serviceProviderConfig } from './discovery.ts';
import { applyPatch } from './patch.ts';
import { parseFilter, Selection } from './paths.ts';
import { attributesOf, readObject, requireAttributes, valueAt } from './schemas.ts';
import { errorBody, ScimError, ScimErrorFilter, scimPath, scimType } from './scim-error.ts';
import { ScimGroups } from './scim-groups.ts';
import { ScimUsers } from './scim-users.ts';
import { withValue } from './scim.store.ts';

type Answer = [status: number, body?: JsonObject];
type Methods = Record<string, () => Answer | Promise<Answer>>;

function listOf(Resources: JsonObject[], totalResults = Resources.length, startIndex = 1): Answer {
  const schemas = ['urn:ietf:params:scim:api:messages:2.0:ListResponse'];
  return [200, { schemas, totalResults, startIndex, itemsPerPage: Resources.length, Resources }];
}

function found<Resource>(resource: Resource | undefined): Resource {
  if (resource) return resource;
  throw new GangwayError('not_found', 'There is no such resource.');
}

function wholeNumber(parameters: unknown, name: string, initial: number): number {
  const value = Number(valueAt(parameters, name) ?? initial);
  if (Number.isSafeInteger(value)) return value;
  throw new ScimError('invalidValue', `${name} must be a whole number.`);
}

function selectionOf({ type }: Collection, parameters: unknown): Selection {
  return new Selection(
    type,
    valueAt(parameters, 'attributes'),
    valueAt(parameters, 'excludedAttributes'),
  );
}

/** SCIM 2.0 (RFC 7644). The token says whose users and groups are meant. */
@Allow('directory')
@UseFilters(ScimErrorFilter)
@Controller(scimPath)
export class ScimController {
  private readonly base: string;

  constructor(
    @Inject(SETTINGS) settings: ControlPlaneSettings,
    private readonly users: ScimUsers,
    private readonly groups: ScimGroups,
  ) {
    this.base = new URL(scimPath, settings.public_url).href;
  }

  /** One route, so that a wrong path or method gets an error in SCIM's form too. */
  @All('*')
  async serve(
    @CurrentActor() actor: Actor,
    @Req() request: FastifyRequest,
    @Res() reply: FastifyReply,
  ): Promise<void> {
    const [endpoint = '', id, more] = (request.params as { '*': string })['*'].split('/');
    const methods = found(
      more ? undefined : this.methodsAt(endpoint.toLowerCase(), id, actor, request),
    );
    const [status, body] = (await methods[request.method]?.()) ?? [
      405,
      errorBody(405, `This path takes ${Object.keys(methods).join(', ')}.`),
    ];
    if (status === 405) reply.header('allow', Object.keys(methods).join(', '));
    if (status === 201) reply.header('location', `${this.base}/${endpoint}/${String(body!.id)}`);
    await reply.status(status).type(scimType).send(body);
  }

  private methodsAt(
    endpoint: string,
    id: string | undefined,
    actor: Actor,
    request: FastifyRequest,
  ): Methods | undefined {
    const fixed = (all: JsonObject[]): Methods => ({
      GET: () => (id ? [200, found(all.find((one) => one.id === id))] : listOf(all)),
    });
    if (endpoint === 'users') return this.methodsOf(this.users, id, actor, request);
    if (endpoint === 'groups') return this.methodsOf(this.groups, id, actor, request);
    if (endpoint === '.search' && !id)
      return { POST: () => this.list(actor, [this.users, this.groups], request.body) };
    if (endpoint === 'schemas') return fixed(schemas(this.base));
    if (endpoint === 'resourcetypes') return fixed(resourceTypes(this.base));
    if (endpoint !== 'serviceproviderconfig' || id) return undefined;
    return { GET: () => [200, serviceProviderConfig(this.base)] };
  }

  private methodsOf(
    collection: Collection,
    id: string | undefined,
    actor: Actor,
    { query, body }: FastifyRequest,
  ): Methods {
    const { type } = collection;
    const selection = selectionOf(collection, query);
    const one = async (status: number, which: string): Promise<Answer> => {
      const { rows } = await collection.find(actor.orgId, withValue('id', which), selection);
      return [status, selection.of(this.resourceOf(collection, found(rows[0])))];
    };
    const given = (): JsonObject => {
      const document = readObject(attributesOf(type), body, 'The body');
      requireAttributes(type, document);
      return document;
    };

    if (id === '.search') return { POST: () => this.list(actor, [collection], body) };
    if (!id)
      return {
        GET: () => this.list(actor, [collection], query),
        POST: async () => one(201, await collection.create(actor, given())),
      };
    return {
      GET: () => one(200, id),
      // Okta replaces a group without `members` when it only renames it.
      PUT: () =>
        collection
          .update(actor, id, ({ members }) => ({ members, ...given() }))
          .then(() => one(200, id)),
      PATCH: async () => {
        await collection.update(actor, id, (current) => applyPatch(type, current, body));
        // A group's members may be thousands, and directories add them a few at a time.
        return type.name === 'Group' ? [204] : one(200, id);
      },
      DELETE: () => collection.delete(actor, id).then(() => [204]),
    };
  }

  /** One page of these collections, taken end to end. */
  private async list(
    { orgId }: Actor,
    collections: Collection[],
    parameters: unknown,
  ): Promise<Answer> {
    const startIndex = Math.max(wholeNumber(parameters, 'startIndex', 1), 1);
    const count = Math.min(Math.max(wholeNumber(parameters, 'count', 100), 0), maxResults);
    const resources: JsonObject[] = [];
    let passed = 0;
    for (const collection of collections) {
      const filter = parseFilter(String(valueAt(parameters, 'filter') ?? ''), collection.type);
      const page = {
        offset: Math.max(startIndex - 1 - passed, 0),
        limit: count - resources.length,
      };
      const selection = selectionOf(collection, parameters);
      const { total, rows } = await collection.find(orgId, { filter, ...page }, selection);
      resources.push(...rows.map((row) => selection.of(this.resourceOf(collection, row))));
      passed += total;
    }
    return listOf(resources, passed, startIndex);
  }

  private resourceOf(
    { type }: Collection,
    { id, document, createdAt, updatedAt }: Stored,
  ): JsonObject {
    const members = (document.members as { value: string }[] | undefined)?.map(({ value }) => ({
      value,
      $ref: `${this.base}/Users/${value}`,
    }));
    const meta = {
      resourceType: type.name,
      created: createdAt.toISOString(),
      lastModified: updatedAt.toISOString(),
      location: `${this.base}/${type.name}s/${id}`,
    };
    return { schemas: [type.schema], id, ...document, members, meta };
  }
}
