import { resourceFile } from '#project';
import { ProblemsError } from '../../platform/graphql/problems-error.ts';
import type { Draft } from '../files/file-tasks.ts';
import { offThread } from '../files/file-threads.ts';
import type { ProjectState } from '../resources/project-state.ts';
import type { ResourceStore } from '../resources/resource.store.ts';

/**
 * No process is ever started from a stored source. But a pull can bring one to a folder, and a page
 * must not show a command other than the one that runs.
 */
export async function refuseNewCommands(
  store: ResourceStore,
  project: ProjectState,
  drafts: Draft[],
): Promise<void> {
  for (const draft of drafts.filter(({ command }) => command)) {
    const { kind, name } = draft;
    const { source = '' } = (await store.find(project.id, { kind, name })) ?? {};
    const stored = await offThread(project.orgId, 'writtenCommand', { kind, name, source });
    if (draft.command === stored) continue;
    const message =
      "command, args, env and cwd can be set only in the project folder's own file, never through the API, the console or an agent.";
    throw new ProblemsError('invalid_request', [
      { severity: 'error', file: resourceFile(draft), message },
    ]);
  }
}
