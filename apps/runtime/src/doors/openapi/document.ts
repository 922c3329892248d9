import type { JsonObject } from '#contracts';
import { type Endpoint, endpoints, hostEndpoints, schemas, statusOf } from '#contracts/api';
import type { RuntimeSettings } from '#server';

function json(name: string): JsonObject {
  return { 'application/json': { schema: { $ref: `#/components/schemas/${name}` } } };
}

function parameter(place: string, name: string, description?: string): JsonObject {
  return { in: place, name, description, required: place === 'path', schema: { type: 'string' } };
}

function success(endpoint: Endpoint): JsonObject {
  const { reply } = endpoint;
  const status = statusOf(endpoint);
  if (!reply) return { [status]: { description: 'Done.' } };
  if (reply === 'file')
    return { [status]: { description: 'Its bytes.', content: { 'application/octet-stream': {} } } };
  if (reply !== 'stream') return { [status]: { description: 'Success.', content: json(reply) } };
  const content = { 'text/event-stream': { schema: { type: 'string' } } };
  return { [status]: { description: "The AI SDK's UI message stream.", content } };
}

function operation(operationId: string, endpoint: Endpoint): JsonObject {
  const { route, summary, scopes, query = {}, idempotent, body } = endpoint;
  const parameters = [
    ...(route.match(/(?<=\{)\w+/g) ?? []).map((name) => parameter('path', name)),
    ...Object.entries(query).map(([name, text]) => parameter('query', name, text)),
  ];
  if (idempotent) {
    parameters.push(
      parameter('header', 'Idempotency-Key', 'A retry with the same key runs nothing twice.'),
    );
  }
  return {
    operationId,
    summary,
    security: scopes?.map((scope) => ({ accessToken: [scope] })),
    parameters,
    requestBody: body && { required: true, content: json(body) },
    responses: {
      ...success(endpoint),
      default: { description: 'An error.', content: json('Error') },
    },
  };
}

export function openApiDocument(settings: RuntimeSettings): JsonObject {
  const paths: Record<string, JsonObject> = {};
  const add = (id: string, endpoint: Endpoint, overrides?: JsonObject): void => {
    const [method = '', path = ''] = endpoint.route.split(' ');
    (paths[path] ??= {})[method] = { ...operation(id, endpoint), ...overrides };
  };
  const forHosts = { servers: [{ url: settings.public_url }], security: [{ serviceToken: [] }] };
  for (const [id, endpoint] of Object.entries(hostEndpoints)) add(id, endpoint, forHosts);
  for (const [id, endpoint] of Object.entries(endpoints)) add(id, endpoint);

  return {
    openapi: '3.1.0',
    info: { title: 'Gangway', version: '1' },
    servers: [{ url: settings.runtime_url }],
    paths,
    components: {
      securitySchemes: {
        accessToken: {
          type: 'http',
          scheme: 'bearer',
          description: 'An access token or a personal token.',
        },
        serviceToken: { type: 'http', scheme: 'bearer', description: 'Keep it on your backend.' },
      },
      schemas,
    },
  };
}
