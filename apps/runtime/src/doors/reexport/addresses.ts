import {
  type ContentBlock,
  GangwayError,
  isJsonObject,
  type McpServerSpec,
  parseRemotePath,
} from '#contracts';

/** A connector, and its own URI or name for something. */
export interface Address {
  slug: string;
  own: string;
}

const qualified = /^(ui|gangway):\/\/([^/]+)\/(.*)$/s;
const appScheme = 'ui://';
/** It would take a URI out from under the prefix that a rule has allowed. */
const dotSegment = /(^|[/\\]|%2f|%5c)(\.|%2e){1,2}($|[/\\?#]|%2f|%5c)/i;

/**
 * The URIs and prompt names that clients see. Two connectors may use the same ones, so each is given
 * its connector's slug, unless there is only one that it could belong to.
 */
export class Addresses {
  readonly resources: readonly string[];
  readonly prompts: readonly string[];
  /** Another connector's results could hold links too, so its tools count. */
  private readonly sole?: string;

  constructor(spec: Pick<McpServerSpec, 'tools' | 'resources' | 'prompts'>) {
    this.resources = [...new Set(spec.resources)];
    this.prompts = [...new Set(spec.prompts)];
    const ofTools = spec.tools
      .filter((entry) => !entry.startsWith('/lib/'))
      .map((entry) => parseRemotePath(entry)?.slug);
    const all = new Set([...this.resources, ...this.prompts, ...ofTools]);
    if (all.size === 1) this.sole = this.resources[0];
  }

  /** It only puts something in front, so it serves for templates too. An app keeps its scheme. */
  uri(slug: string, own: string): string {
    if (slug === this.sole) return own;
    return own.startsWith(appScheme)
      ? `${appScheme}${slug}/${own.slice(appScheme.length)}`
      : `gangway://${slug}/${own}`;
  }

  /** Where a client's URI leads, if anywhere. */
  findUri(uri: string): Address | undefined {
    const address = this.readUri(uri);
    if (!address || !dotSegment.test(address.own)) return address;
    throw new GangwayError('invalid_request', 'Write the URI without "." and ".." in its path.');
  }

  private readUri(uri: string): Address | undefined {
    if (this.sole) return { slug: this.sole, own: uri };
    const [, scheme, slug = '', rest = ''] = qualified.exec(uri) ?? [];
    if (!this.resources.includes(slug)) return undefined;
    return { slug, own: scheme === 'ui' ? appScheme + rest : rest };
  }

  prompt(slug: string, own: string): string {
    return this.prompts.length === 1 ? own : `${slug}__${own}`;
  }

  /** A slug may hold `__` itself, so the longest that fits is meant. */
  findPrompt(name: string): Address | undefined {
    if (this.prompts.length === 1) return { slug: this.prompts[0]!, own: name };
    const [slug] = this.prompts
      .filter((candidate) => name.startsWith(`${candidate}__`))
      .sort((a, b) => b.length - a.length);
    return slug ? { slug, own: name.slice(slug.length + 2) } : undefined;
  }

  /** A block from a connector, whose link or resource leads back to that connector and no other. */
  block(slug: string, block: ContentBlock): ContentBlock {
    const { type, uri, resource } = block;
    if (type === 'resource_link' && typeof uri === 'string') {
      return { ...block, uri: this.link(slug, uri) };
    }
    if (type === 'resource' && isJsonObject(resource) && typeof resource.uri === 'string') {
      return { ...block, resource: { ...resource, uri: this.link(slug, resource.uri) } };
    }
    return block;
  }

  /** A client opens a web address by itself. */
  private link(slug: string, own: string): string {
    const served = this.resources.includes(slug) && !/^https?:/i.test(own);
    return served || this.readUri(own) ? this.uri(slug, own) : own;
  }
}
