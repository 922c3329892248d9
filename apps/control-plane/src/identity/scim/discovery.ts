// What a directory reads to learn what this server supports (RFC 7644, section 4).
import type { JsonObject } from '#contracts';
import { type Attribute, groupType, userType } from './schemas.ts';

export const maxResults = 200;

const core = 'urn:ietf:params:scim:schemas:core:2.0';

function described({ subAttributes, ...attribute }: Attribute): JsonObject {
  return {
    ...{ multiValued: false, required: false, caseExact: attribute.type === 'reference' },
    ...{ mutability: 'readWrite', returned: 'default', uniqueness: 'none' },
    ...attribute,
    subAttributes: subAttributes?.map(described),
  };
}

export function serviceProviderConfig(base: string): JsonObject {
  const no = { supported: false };
  return {
    schemas: [`${core}:ServiceProviderConfig`],
    patch: { supported: true },
    filter: { supported: true, maxResults },
    bulk: { ...no, maxOperations: 0, maxPayloadSize: 0 },
    ...{ changePassword: no, sort: no, etag: no },
    authenticationSchemes: [
      {
        type: 'oauthbearertoken',
        name: 'Bearer token',
        description: 'A service token with the scim scope.',
      },
    ],
    meta: { resourceType: 'ServiceProviderConfig', location: `${base}/ServiceProviderConfig` },
  };
}

export function resourceTypes(base: string): JsonObject[] {
  return [userType, groupType].map(({ name, schema }) => ({
    schemas: [`${core}:ResourceType`],
    ...{ id: name, name, endpoint: `/${name}s`, schema },
    meta: { resourceType: 'ResourceType', location: `${base}/ResourceTypes/${name}` },
  }));
}

export function schemas(base: string): JsonObject[] {
  return [userType, groupType].map(({ name, schema, attributes }) => ({
    schemas: [`${core}:Schema`],
    ...{ id: schema, name, attributes: attributes.map(described) },
    meta: { resourceType: 'Schema', location: `${base}/Schemas/${schema}` },
  }));
}
