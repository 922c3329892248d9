import type { JsonObject, ToolDefinition } from '#contracts';
import { cleanText } from '#mcp';
import { bodyKey, essenceOf, isJsonType, isReadOnly, type RequestPlan } from '../plan/plan.ts';
import { climbs, fullyDecoded, placeholder } from '../plan/templates.ts';
import { type ApiDocument, objectOf, textsOf, Unusable } from './api-document.ts';
import { bodyOf, isSendableType } from './bodies.ts';
import type { Operation } from './operations.ts';
import { declaredParameters, parametersOf } from './parameters.ts';
import type { Rivals } from './rivals.ts';
import { SchemaWriter } from './schemas.ts';
import { prefixOf } from './servers.ts';
import { upgraded } from './swagger.ts';

/** What the tools of one connector have in common. */
export interface Setting {
  document: ApiDocument;
  url?: string;
  rivals: Rivals;
  /** The slots of parameters that the connector or a credential fills. */
  filled: Set<string>;
  /** The query parameters that carry a credential. */
  reserved: string[];
}

const maxDescriptionLength = 2000;

/** A fragment only keeps two keys of `paths` apart. */
function pathOf({ path }: Operation): string {
  const template = path.split('#', 1)[0]!;
  const [route = '', query = ''] = template.split('?');
  const text = route.replace(placeholder, 'x') + query;
  const malformed = !route.startsWith('/') || /[{}\\\p{Cc}]/u.test(text) || !text.isWellFormed();
  if (malformed || climbs(fullyDecoded(route))) {
    throw new Unusable('Its path must start with "/", and hold no "..", "\\" or stray brace.');
  }
  return template;
}

function acceptOf(document: ApiDocument, { own }: Operation): string | undefined {
  const types = document.isSwagger
    ? textsOf(own.produces ?? document.root.produces)
    : Object.entries(objectOf(own.responses))
        .filter(([status]) => status.startsWith('2'))
        .flatMap(([, reply]) => Object.keys(objectOf(document.resolveOrEmpty(reply).content)));
  const json = types.filter((type) => isSendableType(type) && isJsonType(essenceOf(type)));
  return json.find((type) => essenceOf(type) === 'application/json') ?? json[0];
}

function descriptionOf({ method, path, own, shared }: Operation): string {
  const parts = [own.summary ?? shared.summary, own.description ?? shared.description].flatMap(
    (part) => cleanText(part, maxDescriptionLength) ?? [],
  );
  const route = `${own.deprecated === true ? 'Deprecated. ' : ''}(${method} ${path})`;
  return [...new Set(parts), route].join('\n\n');
}

/** An operation as a tool. It throws `Unusable`, with the reason, if there can be none. */
export function toolOf(operation: Operation, setting: Setting): ToolDefinition {
  const { document, url, rivals, filled, reserved } = setting;
  const { name, method, own } = operation;
  const path = pathOf(operation);
  const prefix = prefixOf(document, operation, url);
  const all = declaredParameters(document, operation);
  const declared = document.isSwagger
    ? upgraded(document, operation, all)
    : { parameters: all, requestBody: own.requestBody };
  const requestBody = document.resolve(declared.requestBody);
  if (isReadOnly(method) && requestBody.required === true) {
    throw new Unusable(`It needs a body, which a ${method} request cannot carry.`);
  }
  const body = isReadOnly(method) ? undefined : bodyOf(document, requestBody);
  const parameters = parametersOf(declared.parameters, path, { filled, hasBody: Boolean(body) });

  const request: RequestPlan = {
    method,
    path,
    parameters: parameters.map(({ plan }) => plan),
    body: body?.plan,
    accept: acceptOf(document, operation),
    reserved: reserved.length > 0 ? reserved : undefined,
  };
  rivals.guard(request);
  request.path = prefix + path;
  request.rivals &&= request.rivals.map((rival) => prefix + rival);

  const inputs = parameters.map(({ plan, ...rest }) => ({ ...plan, ...rest }));
  const { description } = requestBody;
  const every = body
    ? [...inputs, { key: bodyKey, schema: body.schema, required: body.plan.required, description }]
    : inputs;
  const properties = SchemaWriter.fit(document, (writer) =>
    every.map((one): [string, JsonObject] => [
      one.key,
      writer.argument(one.key, one.schema, one.description),
    ]),
  );
  const required = every.filter((one) => one.required).map(({ key }) => key);
  return {
    name,
    title: cleanText(own.summary, 120),
    description: descriptionOf(operation),
    inputSchema: {
      type: 'object',
      properties: Object.fromEntries(properties),
      ...(required.length > 0 && { required }),
      additionalProperties: false,
    },
    annotations: { readOnlyHint: isReadOnly(method), destructiveHint: method === 'DELETE' },
    request,
  };
}
