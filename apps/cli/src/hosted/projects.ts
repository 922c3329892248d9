import { report } from '../io/output.ts';
import { errorFields, type Outcome, succeeded } from './project-api.ts';
import { type HostedOptions, openOrganisation } from './session.ts';

export async function listProjects(options: HostedOptions): Promise<void> {
  const projects = await openOrganisation(options).all<{ slug: string }>('projects', 'slug');
  report(
    options,
    { projects },
    projects.map(({ slug }) => slug),
  );
}

export async function createProject(slug: string, options: HostedOptions): Promise<void> {
  const api = openOrganisation(options);
  const { createProject } = await api.request<{ createProject: Outcome }>(
    `mutation ($slug: String!) { createProject(slug: $slug) { ${errorFields} } }`,
    { slug },
  );
  succeeded(createProject);
  report(options, { project: slug }, [
    `Made the project ${slug} at ${api.origin}. Deploy to it with: gangway deploy --project ${slug}`,
  ]);
}
