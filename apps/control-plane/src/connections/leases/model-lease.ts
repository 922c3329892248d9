import type { UserAttributes } from '#contracts';
import type { ModelLease } from '#contracts/internal';
import type { ProjectState, StoredResource } from '../../projects/resources/project-state.ts';
import { headerValue, renderHeaders } from '../targets/headers.ts';

export const maxLeaseMs = 5 * 60_000;

export function modelLease(
  project: ProjectState,
  model: StoredResource<'model'>,
  user?: UserAttributes,
): ModelLease {
  const { baseUrl, apiKey, headers } = model.spec;
  // A snapshot passes over a name that cannot be rendered, so it must fail here.
  project.render(model, model.spec.model);
  const key = apiKey && project.render(model, apiKey, user);
  return {
    baseUrl: baseUrl && project.render(model, baseUrl),
    apiKey: key && headerValue(`The api_key of ${model.name}`, key),
    headers: renderHeaders(project, model, headers, user),
    expiresInMs: maxLeaseMs,
  };
}
