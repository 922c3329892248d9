import { GangwayError } from '#contracts';
import { report } from '../io/output.ts';
import { readVariable } from '../io/read-variable.ts';
import { ProjectApi } from './project-api.ts';
import { readSecret } from './read-secret.ts';
import { type HostedOptions, loginsFile, originOf, readLogins, saveLogins } from './session.ts';

async function onlyProject(api: ProjectApi): Promise<string> {
  const { projects } = await api.request<{ projects: { nodes: { slug: string }[] } }>(
    '{ projects { nodes { slug } } }',
  );
  const slugs = projects.nodes.map(({ slug }) => slug);
  if (slugs.length === 1) return slugs[0]!;
  const remedy =
    slugs.length > 0
      ? `Choose one with --project: ${slugs.join(', ')}.`
      : 'Make one with "gangway project create", and the token in GANGWAY_TOKEN.';
  throw new GangwayError(
    'invalid_request',
    `The token reaches ${slugs.length} projects. ${remedy}`,
  );
}

export async function login(options: HostedOptions): Promise<void> {
  const logins = readLogins();
  const origin = originOf(options, logins);
  if (process.stdin.isTTY) console.error(`Make a token with the admin scope at ${origin}/console.`);
  const token = readVariable('GANGWAY_TOKEN') ?? (await readSecret('The token')).trim();

  const project = options.project ?? (await onlyProject(new ProjectApi(origin, '', token)));
  const api = new ProjectApi(origin, project, token);
  await api.request(
    'query ($project: String!) { variables(project: $project, first: 1) { __typename } }',
  );
  await saveLogins({
    last: origin,
    byOrigin: { ...logins.byOrigin, [origin]: { token, project } },
  });
  report(options, { url: origin, project }, [
    `Logged in to ${api.label}. The token is in ${loginsFile()}.`,
  ]);
}

export async function logout(options: HostedOptions): Promise<void> {
  const logins = readLogins();
  const origin = originOf(options, logins);
  delete logins.byOrigin[origin];
  await saveLogins(logins);
  report(options, { url: origin }, [
    `Forgot the token for ${origin}. It works until it is revoked in the console.`,
  ]);
}
