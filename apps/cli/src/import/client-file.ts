import { readFile } from 'node:fs/promises';
import { basename, dirname, resolve } from 'node:path';
import { parse, type ParseError, printParseErrorCode } from 'jsonc-parser';
import { GangwayError, isJsonObject, type JsonObject } from '#contracts';

/** One server, as another MCP client's file describes it. */
export interface ClientServer {
  name: string;
  entry: unknown;
  /** What `${workspaceFolder}` and relative paths mean, where the file's place says so. */
  workspace?: string;
  /** The defaults of VS Code's `inputs`, by id. */
  inputs: Map<string, string>;
}

const invalid = (message: string): GangwayError => new GangwayError('invalid_request', message);

async function readJsonc(file: string): Promise<unknown> {
  const bytes = await readFile(file).catch(({ code }: NodeJS.ErrnoException) => {
    throw invalid(
      code === 'ENOENT' ? `There is no file ${file}.` : `${file} cannot be read (${code}).`,
    );
  });
  let text;
  try {
    text = new TextDecoder('utf-8', { fatal: true }).decode(bytes);
  } catch {
    throw invalid(`${file} is not UTF-8 text. Save it as UTF-8.`);
  }
  const errors: ParseError[] = [];
  const value: unknown = parse(text, errors, { allowTrailingComma: true });
  if (!errors[0]) return value;
  // The text is not quoted, since it may hold a secret.
  const lines = text.slice(0, errors[0].offset).split(/\r\n?|\n/);
  const what = printParseErrorCode(errors[0].error)
    .replace(/\B[A-Z]/g, ' $&')
    .toLowerCase();
  throw invalid(`${file}:${lines.length}:${lines.at(-1)!.length + 1}: This is not JSON (${what}).`);
}

function at(value: unknown, ...path: string[]): JsonObject {
  const found = path.reduce((inner, key) => (isJsonObject(inner) ? inner[key] : undefined), value);
  return isJsonObject(found) ? found : {};
}

function workspaceOf(file: string): string | undefined {
  const folder = dirname(resolve(file));
  if (/^\.(?:vscode|cursor|devcontainer)$/.test(basename(folder))) return dirname(folder);
  return /^\.mcp\.json$|\.code-workspace$/.test(basename(file)) ? folder : undefined;
}

function serversIn(block: JsonObject, workspace?: string): ClientServer[] {
  const declared = [block.inputs].flat().filter(isJsonObject);
  const inputs = new Map(declared.map((input) => [String(input.id), String(input.default ?? '')]));
  const off = [block.disabledMcpServers].flat();
  return ['mcpServers', 'servers']
    .flatMap((key) => Object.entries(at(block, key)))
    .map(([name, entry]) => ({
      name,
      entry: off.includes(name) ? { ...at(entry), disabled: true } : entry,
      workspace,
      inputs,
    }));
}

/** The servers in a file of Claude Desktop, Claude Code, Cursor or VS Code. */
export async function readClientFile(file: string): Promise<ClientServer[]> {
  const root = await readJsonc(file);
  // VS Code also keeps them in settings.json, in a .code-workspace and in devcontainer.json.
  const places = [[], ['mcp'], ['settings', 'mcp'], ['customizations', 'vscode', 'mcp']];
  const servers = [
    ...places.flatMap((path) => serversIn(at(root, ...path), workspaceOf(file))),
    // ~/.claude.json has a block for each project folder.
    ...Object.entries(at(root, 'projects')).flatMap(([path, block]) => serversIn(at(block), path)),
  ];
  if (servers.length > 0) return servers;
  throw invalid(`${file} names no MCP server. They belong under "mcpServers" or "servers".`);
}
