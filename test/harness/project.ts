import { randomBytes } from 'node:crypto';
import { hashToken, newToken } from '#crypto';
import { bearer, readReply, sendJson, succeeded } from './http.ts';
import { sharedStack, type Stack } from './stack.ts';
import { TestUser } from './user.ts';

/** File contents by path, as in a project folder. */
export type Files = Record<string, string>;

interface UserOptions {
  scopes?: string[];
  customer?: string;
  ttl?: number;
}

function resourcesOf(files: Files) {
  return Object.entries(files).flatMap(([path, source]) => {
    if (path === 'gangway.yaml') return { kind: 'project', name: 'gangway', source };
    const [, folder, name] = /^(\w+)s\/(.+)\.yaml$/.exec(path) ?? [];
    return name ? { kind: folder, name, source, code: files[path.replace(/yaml$/, 'js')] } : [];
  });
}

/** An organisation with one project, driven through the public API. */
export class TestProject {
  readonly slug: string;
  readonly org = `org-${randomBytes(6).toString('hex')}`;
  /** May vouch for embedded users. */
  readonly serviceToken = newToken('gws_');
  /** The personal token of `admin@example.com`, an admin of the organisation. */
  readonly adminToken = newToken('gwp_');
  readonly stack: Stack;
  id!: string;
  orgId!: string;
  adminId!: string;

  constructor(stack: Stack, slug = 'main') {
    this.slug = slug;
    this.stack = stack;
  }

  /** `gangway org create` takes seconds to start, so the first rows are written directly. */
  async create(): Promise<void> {
    const [ids] = await this.stack.sql(
      `WITH org AS (INSERT INTO organisations (slug, name) VALUES ($1, $1) RETURNING id),
       project AS (INSERT INTO projects (org_id, slug) SELECT id, $2 FROM org RETURNING id),
       admin AS (
         INSERT INTO users (org_id, kind, email, name, org_admin)
         SELECT id, 'member', 'admin@example.com', 'Admin', true FROM org RETURNING id),
       tokens AS (
         INSERT INTO api_tokens (org_id, project_id, user_id, name, token_hash, scopes)
         SELECT org.id, project.id, NULL::uuid, 'host', $3::text, ARRAY['tokens'] FROM org, project
         UNION ALL SELECT org.id, NULL, admin.id, 'admin', $4, ARRAY['admin'] FROM org, admin)
       SELECT org.id AS "orgId", project.id, admin.id AS "adminId" FROM org, project, admin`,
      [this.org, this.slug, hashToken(this.serviceToken), hashToken(this.adminToken)],
    );
    Object.assign(this, ids);
  }

  /** A request to the control plane, as the admin unless `headers` says otherwise. */
  request(
    method: string,
    path: string,
    body?: unknown,
    headers: Record<string, string> = bearer(this.adminToken),
  ) {
    return readReply(
      sendJson(method, this.stack.controlPlane.url + path, body, { headers, redirect: 'manual' }),
    );
  }

  /** Gives the data, and throws on a top-level error. `$project` is filled in. */
  async graphql(query: string, variables: object = {}, headers?: Record<string, string>) {
    const { body } = await this.request(
      'POST',
      '/graphql',
      { query, variables: { project: this.slug, ...variables } },
      headers,
    );
    if (body.errors || !body.data) throw new Error(`GraphQL failed: ${JSON.stringify(body)}`);
    return body.data;
  }

  /** Replaces all that earlier deploys brought. Runtimes follow a moment later. */
  async deploy(files: Files, variables: Record<string, string> = {}) {
    const { deploy } = await this.graphql(
      `mutation ($project: String!, $resources: [ResourceInput!]!, $variables: [VariableInput!]) {
        deploy(project: $project, resources: $resources, variables: $variables, force: true) {
          errors { code file line message }
          changes { kind name action }
        }
      }`,
      {
        resources: resourcesOf(files),
        variables: Object.entries(variables).map(([name, value]) => ({ name, value })),
      },
    );
    if (deploy.errors.length)
      throw new Error(`The deploy failed: ${JSON.stringify(deploy.errors)}`);
    return deploy.changes;
  }

  requestToken(request: object) {
    return this.request(
      'POST',
      `/v1/orgs/${this.org}/projects/${this.slug}/tokens`,
      request,
      bearer(this.serviceToken),
    );
  }

  /** An embedded user, with every scope unless told otherwise. */
  async user(
    id: string | undefined,
    attributes: object = {},
    options: UserOptions = {},
  ): Promise<TestUser> {
    const { scopes = ['chat', 'invoke', 'mcp'], customer, ttl } = options;
    const request = {
      external_user_id: id,
      customer_id: customer,
      attributes,
      scopes,
      ttl_seconds: ttl,
    };
    return new TestUser(succeeded(await this.requestToken(request)));
  }

  anonymous(): Promise<TestUser> {
    return this.user(undefined);
  }

  /** A member who is signed in. `headers` stand for their browser on the control plane's pages. */
  async member(email: string, { orgAdmin = false, name = email } = {}) {
    const secret = newToken('');
    const [{ id }] = await this.stack.sql(
      `WITH member AS (
         INSERT INTO users (org_id, kind, email, name, org_admin) VALUES ($1, 'member', $2, $3, $4) RETURNING id)
       INSERT INTO sessions (token_hash, org_id, user_id, expires_at)
       SELECT $5, $1, id, now() + interval '1 hour' FROM member RETURNING user_id AS id`,
      [this.orgId, email, name, orgAdmin, hashToken(secret)],
    );
    const { origin, port } = new URL(this.stack.env.GANGWAY_PUBLIC_URL);
    const cookie = { name: `gangway_session_${port}_${this.orgId}`, value: secret, url: origin };
    const headers = { cookie: `${cookie.name}=${secret}`, origin };
    const user = async () =>
      new TestUser(
        succeeded(
          await this.request('POST', '/v1/session/runtime-token', { project: this.slug }, headers),
        ),
      );
    return { id: id as string, cookie, headers, user };
  }
}

const created: string[] = [];

// Connectors go on dialling after their test, and a later test's server may be given the same port.
// One statement suspends all of a file's projects, since a request for each would add up.
globalThis.afterAll?.(async () => {
  if (created.length === 0) return;
  await sharedStack().sql(
    `WITH ended AS (UPDATE projects SET suspended_at = now() WHERE id = ANY($1) RETURNING id, org_id),
     counter AS (UPDATE change_counter SET seq = seq + (SELECT count(*) FROM ended) RETURNING seq)
     INSERT INTO changes (seq, change) SELECT seq + 1 - row_number() OVER (),
       jsonb_build_object('type', 'project', 'orgId', org_id, 'projectId', ended.id) FROM ended, counter`,
    [created],
  );
});

/** A new organisation and project, on the shared stack unless another is given. */
export async function createProject(
  files: Files = {},
  {
    variables,
    stack = sharedStack(),
    slug,
  }: { variables?: Record<string, string>; stack?: Stack; slug?: string } = {},
): Promise<TestProject> {
  const project = new TestProject(stack, slug);
  await project.create();
  created.push(project.id);
  await project.deploy(files, variables);
  return project;
}
