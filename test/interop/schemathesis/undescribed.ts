import { controlPlane } from '../../access/expectations.ts';

const text = { type: 'string' };
const email = { type: 'string', format: 'email' };

/** The keys of bodies and queries. A route that is not here gets any JSON. */
const inputs = {
  'POST /v1/sign-in/password': { organisation: text, email, password: text },
  'POST /v1/sign-in/forgot': { organisation: text, email },
  'POST /v1/sign-in/recover': { token: text },
  'POST /v1/sign-in/link': { token: text },
  'POST /v1/sign-in/link/accept': { token: text, password: { ...text, minLength: 12 }, name: text },
  'POST /v1/session/runtime-token': { project: text, invoke: { type: 'boolean' } },
  'GET /v1/sign-in/methods': { organisation: text },
  'GET /v1/sign-in/sso/:org': { next: text, mode: text },
  'GET /v1/sign-in/sso/:org/callback': { state: text, code: text },
  'GET /connectors/oauth/callback': { state: text, code: text, error: text, iss: text },
  'GET /v1/orgs/:org/audit': { format: text, search: text, from: text, to: text },
  'GET /v1/orgs/:org/projects/:project/spend': { format: text, by: text, from: text, to: text },
};

function operation(route: string, properties: object | undefined = inputs[route]) {
  const reads = /^(GET|DELETE) /.test(route);
  const inPath = (route.match(/(?<=:)\w+/g) ?? []).map((name) => ({
    in: 'path',
    name,
    required: true,
  }));
  const inQuery = Object.keys((reads && properties) || {}).map((name) => ({ in: 'query', name }));
  const schema = properties
    ? { type: 'object', properties, required: Object.keys(properties), additionalProperties: false }
    : {};
  return {
    parameters: [...inPath, ...inQuery].map((parameter) => ({ ...parameter, schema: text })),
    requestBody: reads ? undefined : { content: { 'application/json': { schema } } },
    responses: { default: { description: 'Any.' } },
  };
}

/**
 * The control plane's routes that `/openapi.json` leaves out, as paths of an OpenAPI document. They
 * come from the access test, which fails unless it lists every route. `/internal` answers 503 to all
 * but runtimes, and Schemathesis tries every method of a path, so `/v1/session` would sign it out.
 */
export function undescribedPaths(described: object) {
  const paths = {};
  for (const route of Object.keys(controlPlane)) {
    const [method, pattern] = route.split(' ');
    const path = pattern.replace(/:(\w+)/g, '{$1}');
    if (/^QUERY|\/v1\/session$|\*|\/internal|\/graphql/.test(route) || path in described) continue;
    (paths[path] ??= {})[method.toLowerCase()] = operation(route);
  }
  return paths;
}

const list = (properties: object) => ({ type: 'array', items: { type: 'object', properties } });
const user = {
  userName: email,
  externalId: text,
  displayName: text,
  active: { type: 'boolean' },
  emails: list({ value: email, type: text }),
};
const group = { displayName: text, externalId: text, members: list({ value: text }) };
const patch = {
  Operations: list({
    op: { enum: ['add', 'remove', 'replace'] },
    path: { anyOf: [{ enum: Object.keys({ ...user, ...group }) }, text] },
    value: {},
  }),
};
const search = { filter: text, startIndex: text, count: text, attributes: text };

/** One route serves all of SCIM, so its paths are named here. */
export const scimPaths = Object.fromEntries(
  Object.entries({ Users: user, Groups: group }).flatMap(([kind, keys]) => [
    [`/scim/v2/${kind}`, { get: operation('GET /', search), post: operation('POST /', keys) }],
    [
      `/scim/v2/${kind}/{id}`,
      {
        get: operation('GET /:id'),
        put: operation('PUT /:id', keys),
        patch: operation('PATCH /:id', patch),
      },
    ],
  ]),
);
