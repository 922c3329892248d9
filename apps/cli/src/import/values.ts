import { homedir } from 'node:os';
import { basename, sep } from 'node:path';
import { variableNamePattern } from '#contracts';
import { credentialName, credentialParameter, isBlank } from '#project';
import type { ClientServer } from './client-file.ts';
import { LeftOut, type NewVariables, variableName } from './env-file.ts';

const reference = /\$\{([^{}]+)\}/g;
const scheme = /^((?:bearer|basic|token|api-?key|bot)\s)?(.*)$/is;
const moreSecretNames =
  /pass|pwd|(?:^|[-_])(?:pat|dsn|keys?)(?:$|[-_])|webhook|connection.?string/i;

const secretLooks = [
  // A password in a connection string, and a credential in a header, a query or JSON.
  /:\/\/[^/\s@]+@/,
  /bearer \S|(?:key|token|secret|password|pwd|authorization)"?\s*[=:]\s*\S/i,
  /^(?:[spr]k|gh[pousr]|github_pat|glpat|xox[a-z]|ntn|secret|lin_api)[-_][\w-]{10}/,
  /[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}/i,
];

export function isSecretName(name: string): boolean {
  return credentialName.test(name) || moreSecretNames.test(name);
}

function looksSecret(value: string): boolean {
  const isRandom = (word: string): boolean => word.length >= 16 && /\d/.test(word);
  return secretLooks.some((look) => look.test(value)) || value.split(/[\W_]/).some(isRandom);
}

const read = (name: string): string => `{{ .env.${name} }}`;

/** Turns one server's values into templates, with their secrets in `.env`. */
export class Values {
  constructor(
    private readonly slug: string,
    private readonly server: ClientServer,
    private readonly variables: NewVariables,
    /** Stands in where the file's place names no workspace. */
    private readonly projectFolder: string,
  ) {}

  /** For a command or a folder, which cannot read a variable. */
  literal(what: string, written: string): string {
    const text = this.withPaths(written).replace(/\$\{\w+:-([^{}]*)\}/g, '$1');
    if (text.includes('${')) throw new LeftOut(`its ${what} reads a variable. Write it out`);
    return text;
  }

  /** `name` says what the value is for. That, or its look, decides whether it is a secret. */
  template(name: string, written: string, secret = isSecretName(name)): string {
    // Text and the insides of references take turns.
    const parts = this.withPaths(written).split(reference);
    return parts
      .map((part, index) => (index % 2 ? read(this.variable(part)) : this.text(name, part, secret)))
      .join('');
  }

  /** The address stays readable, unless its path holds a key. */
  url(written: string): string {
    const [address = '', query] = written.trim().split(/\?(.*)/s);
    const parameters = query?.split('&').map((pair) => {
      const [name = '', value] = pair.split(/=(.*)/s);
      if (value === undefined) return this.template('key', name, false);
      return `${name}=${this.template(name, value, credentialParameter.test(name))}`;
    });
    return [this.template('url', address, false), parameters?.join('&')].filter(Boolean).join('?');
  }

  /** Fills in the folders that a client would, and leaves variables as they are. */
  private withPaths(text: string): string {
    const workspace = this.server.workspace ?? this.projectFolder;
    const known: Record<string, string> = {
      workspaceFolder: workspace,
      workspaceRoot: workspace,
      CLAUDE_PROJECT_DIR: workspace,
      workspaceFolderBasename: basename(workspace),
      userHome: homedir(),
      HOME: homedir(),
      'env:HOME': homedir(),
      pathSeparator: sep,
      '/': sep,
    };
    return text.replace(reference, (whole, inner: string) => {
      const [name = ''] = inner.split(':-');
      return Object.hasOwn(known, name) ? known[name]! : whole;
    });
  }

  private text(name: string, text: string, secret: boolean): string {
    const [, prefix = '', rest = ''] = scheme.exec(text)!;
    const plain = !/[\p{L}\p{N}]/u.test(rest) || /^(?:true|false|\d{1,3})$/i.test(rest);
    const blank = isBlank(rest);
    if (!(secret && blank) && (plain || !(secret || looksSecret(text))))
      return text.replaceAll('{{', '{{ "{{" }}');
    const own = variableName(name).includes(variableName(this.slug));
    // A longer text that has a blank in it is kept, for the person to mend.
    const value = blank && !/:\/\/|[{=]/.test(rest) ? '' : rest;
    // Text that was copied from a page may have a no-break space there.
    return (
      prefix.replace(/\s/, ' ') +
      read(this.variables.keep(own ? name : `${this.slug}_${name}`, value))
    );
  }

  /** Nothing is taken from this shell: a file from elsewhere could name any of its secrets. */
  private variable(inner: string): string {
    const [, source = 'env', name, fallback] =
      /^(?:(env|input):(?!-))?([^:]+)(?::-(.*))?$/s.exec(inner) ?? [];
    if (!name) throw new LeftOut(`only its own editor can fill in \${${inner.split(':')[0]}:…}`);
    const value = (source === 'input' ? this.server.inputs.get(name) : fallback) ?? '';
    const asWritten = source === 'env' && variableNamePattern.test(name);
    return this.variables.want(asWritten ? name : variableName(name), isBlank(value) ? '' : value);
  }
}
