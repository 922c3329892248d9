import { bearer, createProject, type Files, type Stack } from '../harness/index.ts';

/** A new organisation, and its directory's side of SCIM. */
export async function withDirectory(files?: Files, stack?: Stack) {
  const project = await createProject(files, { stack });
  const { createOrganisationToken } = await project.graphql(
    'mutation { createOrganisationToken(input: { name: "Directory", scopes: [scim] }) { secret } }',
  );
  const token: string = createOrganisationToken.secret;
  const url = `${project.stack.controlPlane.url}/scim/v2`;
  async function scim(method: string, path: string, body?: object | string) {
    const response = await fetch(url + path, {
      method,
      headers: { ...bearer(token), 'content-type': 'application/scim+json; charset=utf-8' },
      body: typeof body === 'string' ? body : JSON.stringify(body),
    });
    const text = await response.text();
    return { status: response.status, headers: response.headers, body: text && JSON.parse(text) };
  }
  const patch = (path: string, ...Operations: object[]) => scim('PATCH', path, { Operations });
  const search = async (what: string, filter: string) =>
    (await scim('GET', `/${what}?${new URLSearchParams({ filter })}`)).body;
  const add = async (userName: string, more = {}): Promise<string> =>
    (await scim('POST', '/Users', { userName, ...more })).body.id;
  return { project, token, url, scim, patch, search, add };
}
