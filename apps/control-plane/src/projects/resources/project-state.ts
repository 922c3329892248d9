import {
  authOf,
  GangwayError,
  type ProjectSpec,
  type Resource,
  resourceKey,
  type ResourceKind,
  type UserAttributes,
} from '#contracts';
import { renderTemplate } from '#policy';
import { builtInResources, fieldValue, kinds } from '#project';

/** Secrets that were typed into a resource, and the addresses that they were typed for. */
export interface ResourceSecrets {
  destination: string;
  values: Record<string, string>;
}

export type StoredResource<K extends ResourceKind = ResourceKind> = Resource<K> & {
  id: string;
  version: number;
  secrets?: ResourceSecrets;
};

export type StoredConnector = StoredResource<'connector'>;

export interface ProjectIdentity {
  id: string;
  slug: string;
  orgId: string;
  orgSlug: string;
  orgName: string;
  /** Whether it or its organisation is suspended. */
  suspended: boolean;
}

/** A template that cannot be rendered stands for itself. */
function addressIn(template: string, env: Record<string, string>): string {
  try {
    // A mark keeps the place of a sealed value, so that moving one makes another address.
    return renderTemplate(template.replace(/\{\{ sealed "[^"]*" \}\}/g, '…'), { env });
  } catch {
    return template;
  }
}

/** The server that a resource talks to. */
export function destinationOf(resource: Resource, env: Record<string, string>): string {
  const url = kinds[resource.kind].fields.find(({ holds }) => holds === 'url');
  const template =
    (url && (fieldValue(resource.spec, url) as string | undefined)) ??
    (resource.kind === 'model' ? resource.spec.provider : '');
  return addressIn(template, env);
}

/** An OpenAPI document counts if its URL holds a secret, or if it names who gets the client's. */
function documentOf({ kind, spec }: Resource, env: Record<string, string>): string | undefined {
  if (kind !== 'connector' || !spec.openapi) return undefined;
  const namesProvider = authOf(spec).usesOAuth && !(spec.oauth.tokenEndpoint ?? spec.oauth.issuer);
  if (!namesProvider && !spec.openapi.includes('{{ sealed ')) return undefined;
  return spec.openapiDigest ?? addressIn(spec.openapi, env);
}

/** Every address in a resource that decides where its secrets go. */
export function addressesOf(resource: Resource, env: Record<string, string>): string[] {
  const oauth = resource.kind === 'connector' ? resource.spec.oauth : undefined;
  return [
    destinationOf(resource, env),
    oauth?.issuer,
    oauth?.tokenEndpoint,
    documentOf(resource, env),
  ].filter((url) => url !== undefined);
}

/** A project at one moment. It holds opened secrets, so it never leaves the control plane. */
export class ProjectState implements ProjectIdentity {
  declare readonly id: string;
  declare readonly slug: string;
  declare readonly orgId: string;
  declare readonly orgSlug: string;
  declare readonly orgName: string;
  declare readonly suspended: boolean;

  /** With the built-in resources that have no stored one. */
  readonly resources: Resource[];
  readonly settings: ProjectSpec;
  /** `.env` in templates: the variables, over the defaults of `gangway.yaml`. */
  readonly env: Record<string, string>;
  /** All of them, by slug, disabled and suspended ones too. */
  readonly connectors = new Map<string, StoredConnector>();
  private readonly byKey: Map<string, StoredResource>;
  private readonly withApps: Set<string>;

  constructor(
    identity: ProjectIdentity,
    readonly stored: StoredResource[],
    readonly variables: Record<string, string>,
    readonly suspendedConnectors: ReadonlySet<string>,
    /** The variables that do not open. They are not among `variables`. */
    readonly damagedVariables: readonly string[] = [],
  ) {
    Object.assign(this, identity);
    this.byKey = new Map(stored.map((resource) => [resourceKey(resource), resource]));
    this.resources = builtInResources(stored);
    this.settings = this.all('project')[0]!.spec;
    this.env = this.envWith(this.settings, variables);
    this.withApps = new Set(this.all('mcp_server').flatMap(({ spec }) => spec.resources));
    for (const resource of stored) {
      if (resource.kind === 'connector') this.connectors.set(resource.name, resource);
    }
  }

  get displayName(): string {
    return this.settings.displayName ?? this.slug;
  }

  /**
   * `.env` under these settings and variables. Reading one that is still damaged fails: its default,
   * or a template's branch for one that is unset, would be a wrong value.
   */
  envWith(settings: ProjectSpec, variables: Record<string, string>): Record<string, string> {
    const env = { ...settings.env, ...variables };
    for (const name of this.damagedVariables.filter((one) => !Object.hasOwn(variables, one))) {
      const message = `The stored variable ${name} is damaged. Set it again, with "gangway env set ${name}".`;
      Object.defineProperty(env, name, {
        enumerable: false,
        get: () => {
          throw new GangwayError('config_error', message);
        },
      });
    }
    return env;
  }

  /** Whether an `mcp_server` passes this connector's MCP Apps on to its clients. */
  servesApps({ name }: StoredConnector): boolean {
    return this.withApps.has(name);
  }

  all<K extends ResourceKind>(kind: K): Resource<K>[] {
    return this.resources.filter((resource) => resource.kind === kind) as Resource<K>[];
  }

  find<K extends ResourceKind>(kind: K, name: string): StoredResource<K> | undefined {
    return this.byKey.get(resourceKey({ kind, name })) as StoredResource<K> | undefined;
  }

  /** Whether nothing at all may be sent to a connector's server. */
  isSuspended(connector: StoredConnector): boolean {
    return this.suspended || this.suspendedConnectors.has(connector.name);
  }

  /** Whether users may reach a connector's server. */
  isLive(connector: StoredConnector): boolean {
    return connector.spec.enabled && !this.isSuspended(connector);
  }

  /** A resource's typed-in secrets. Once its address has changed, by a variable too, it has none. */
  sealedOf(resource: StoredResource): Record<string, string> {
    const { secrets } = resource;
    return secrets && secrets.destination === addressesOf(resource, this.env).join(' ')
      ? secrets.values
      : {};
  }

  /** Renders one of a resource's templates. A missing value fails with `config_error`. */
  render(resource: StoredResource, template: string, user?: UserAttributes): string {
    return renderTemplate(template, { env: this.env, user, sealed: this.sealedOf(resource) });
  }
}
