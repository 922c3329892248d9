import { isJsonObject, isNumber, type JsonObject, plainText } from '#contracts';
import { headerValue } from './header-value.ts';

/** An argument that revision 2026-07-28 has copied into a header, as `x-mcp-header` asks. */
interface Mirror {
  path: string[];
  header: string;
}

const annotation = 'x-mcp-header';
const token = /^[!#$%&'*+\-.^_`|~0-9A-Za-z]+$/;
const mirroredTypes: unknown[] = ['string', 'integer', 'boolean'];
const scans = new WeakMap<JsonObject, { mirrors: Mirror[]; problem?: string }>();

function scan(inputSchema: JsonObject): { mirrors: Mirror[]; problem?: string } {
  const mirrors: Mirror[] = [];
  const taken = new Set<string>();
  let problem: string | undefined;
  const visit = (schema: JsonObject, path: string[]): void => {
    const name = schema[annotation];
    if (name != null && path.length > 0) {
      const where = `The ${annotation} of "${path.join('.')}"`;
      const types = [schema.type].flat().filter((type, _, all) => type !== 'null' || !all[1]);
      if (typeof name !== 'string' || !token.test(name)) problem = `${where} is not a header name.`;
      else if (taken.has(name.toLowerCase())) problem = `${where} is used twice.`;
      else if (!types.every((type) => mirroredTypes.includes(type))) {
        problem = `${where} is not on a string, an integer or a boolean.`;
      } else {
        taken.add(name.toLowerCase());
        mirrors.push({ path, header: `mcp-param-${name}` });
      }
    }
    if (!isJsonObject(schema.properties)) return;
    for (const [key, property] of Object.entries(schema.properties)) {
      if (isJsonObject(property)) visit(property, [...path, key]);
    }
  };
  visit(inputSchema, []);
  return { mirrors, problem };
}

/** Why the specification forbids calling a tool with this schema, if it does. */
export function paramHeaderProblem(inputSchema: JsonObject): string | undefined {
  return scan(inputSchema).problem;
}

export function paramHeaders(inputSchema: JsonObject, args: JsonObject): Record<string, string> {
  let scanned = scans.get(inputSchema);
  if (!scanned) scans.set(inputSchema, (scanned = scan(inputSchema)));
  const headers: Record<string, string> = {};
  for (const { path, header } of scanned.mirrors) {
    const value = path.reduce<unknown>((at, key) => (isJsonObject(at) ? at[key] : undefined), args);
    if (typeof value === 'string' || isNumber(value) || typeof value === 'boolean') {
      headers[header] = headerValue(plainText(value));
    }
  }
  return headers;
}
