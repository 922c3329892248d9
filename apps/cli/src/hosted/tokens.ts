import { expiryOf, reportToken } from '../io/new-token.ts';
import { report } from '../io/output.ts';
import { errorFields, type Outcome, type ProjectApi, succeeded } from './project-api.ts';
import { type HostedOptions, openOrganisation, openProject } from './session.ts';

export interface TokenOptions extends HostedOptions {
  /** The whole organisation, in place of one project. */
  org?: boolean;
  scope?: string[];
  days?: number;
}

interface Token {
  id: string;
  name: string;
  scopes: string[];
  project: string | null;
  expiresAt: string | null;
}

const fields = 'id name scopes project expiresAt';
const open = (options: TokenOptions): ProjectApi =>
  (options.org ? openOrganisation : openProject)(options);

export async function createToken(name: string, options: TokenOptions): Promise<void> {
  const call = options.org
    ? '($input: TokenInput!) { made: createOrganisationToken(input: $input)'
    : '($input: TokenInput!, $project: String!) { made: createServiceToken(project: $project, input: $input)';
  const input = { name, scopes: options.scope, expiresAt: expiryOf(options.days) };
  const { made } = await open(options).request<{
    made: Outcome & { secret: string; token: Token };
  }>(`mutation ${call} { ${errorFields} secret token { ${fields} } } }`, { input });
  succeeded(made);
  reportToken(options, made);
}

export async function listTokens(options: TokenOptions): Promise<void> {
  const tokens = await open(options).all<Token>(
    options.org ? 'organisationTokens' : 'serviceTokens',
    fields,
  );
  report(
    options,
    { tokens },
    tokens.map(({ id, name, scopes, project, expiresAt }) =>
      [
        id,
        name,
        scopes.join(','),
        project ?? 'all projects',
        expiresAt ? `until ${expiresAt}` : 'no expiry',
      ].join('  '),
    ),
  );
}

export async function revokeToken(id: string, options: HostedOptions): Promise<void> {
  const { revokeToken } = await openOrganisation(options).request<{ revokeToken: Outcome }>(
    `mutation ($id: ID!) { revokeToken(id: $id) { ${errorFields} } }`,
    { id },
  );
  succeeded(revokeToken);
  report(options, { id }, ['Revoked. Whatever used it has stopped working.']);
}
