import type { ConnectorSpec, ModelSpec, resourceKinds, SpecByKind } from './specs.generated.ts';

export type * from './spec-parts.ts';
export * from './specs.generated.ts';

export type ResourceKind = (typeof resourceKinds)[number];

/** `connector/linear`, `function/myapp/list-shifts`. `gangway.yaml` is `project/gangway`. */
export type ResourceKey = `${ResourceKind}/${string}`;

/** A resource as its author wrote it. `code` is a function's JavaScript. */
export interface ResourceSource {
  kind: ResourceKind;
  name: string;
  source: string;
  code?: string;
}

export interface Problem {
  severity: 'error' | 'warning';
  /** Relative to the project folder. */
  file: string;
  line?: number;
  column?: number;
  message: string;
}

export type OAuthSpec = ConnectorSpec['oauth'];
export type TokenAuthMethod = NonNullable<OAuthSpec['tokenAuthMethod']>;
export type ModelProvider = ModelSpec['provider'];

/**
 * A spec is a resource after validation: overrides and defaults applied, durations in milliseconds.
 * Its templates are rendered only in the control plane.
 */
export type Resource<K extends ResourceKind = ResourceKind> = {
  [Kind in K]: { kind: Kind; name: string; spec: SpecByKind[Kind] };
}[K];

export function resourceKey({ kind, name }: { kind: ResourceKind; name: string }): ResourceKey {
  return `${kind}/${name}`;
}

export const variableNamePattern = /^[A-Za-z_]\w*$/;

/** A connector's client certificate and private authorities, in PEM form. */
export interface ConnectorTls {
  /** Differs by connector and by content. Connections are pooled under it. */
  id: string;
  certificate?: string;
  privateKey?: string;
  ca?: string;
}

/** How the console edits one top-level key of a resource's file. */
export interface Control {
  label: string;
  /** A flag, a list, a secret and a URL get theirs without this. */
  type?: 'mono' | 'prose' | 'secret' | 'lines' | 'words' | 'switch' | 'tools' | 'model';
  /** A label for each value that the key may have. */
  options?: Record<string, string>;
  placeholder?: string;
  /** Left out of the form that adds a resource. */
  later?: boolean;
  /** Shown once it has been edited, for a change with effects beyond the file. */
  warning?: string;
  /** Shows it only while another key has one of these values. */
  when?: { key: string; is: string[] };
  /** A form other than Settings. */
  section?: 'credentials' | 'tls';
}

export interface KeyField extends Control {
  key: string;
  hint?: string;
  required?: boolean;
  default?: string | number | boolean;
}
