import { modelProbeStages, type ModelProbeStage } from '#contracts';
import { runtimeModel } from '#control-plane/access/snapshots/snapshot';
import { modelLease } from '#control-plane/connections/leases/model-lease';
import { probeModel } from '#runtime';
import { report } from '../io/output.ts';
import { findMockUser, findResource, type FolderOptions, loadProject } from './load-project.ts';
import { localProject, withUserHint } from './local-project.ts';

export interface ModelProbeOptions extends FolderOptions {
  model: string;
  user?: string;
}

function stageLine(stage: ModelProbeStage): string {
  const { name, error, durationMs, inputTokens, cachedInputTokens, outputTokens = 0 } = stage;
  const cached = cachedInputTokens ? ` (${cachedInputTokens} from the cache)` : '';
  const tokens =
    inputTokens === undefined ? '' : `, ${inputTokens} tokens in${cached}, ${outputTokens} out`;
  const verdict = error ? 'FAILED' : 'ok';
  return `${verdict.padEnd(8)}${modelProbeStages[name].padEnd(20)}${durationMs} ms${tokens}`;
}

export async function probe(dir: string, options: ModelProbeOptions): Promise<void> {
  const project = await loadProject(dir, options.environment);
  const user = options.user === undefined ? undefined : findMockUser(project, options.user);
  const { state, stored, egress } = localProject(
    project,
    findResource(project, 'model', options.model),
  );
  const result = await probeModel({
    model: runtimeModel(state, stored),
    http: egress.for({ orgSlug: state.orgSlug, purpose: 'model' }),
    lease: () => modelLease(state, stored, user),
  }).finally(() => egress.close());

  const { error } = result.stages.at(-1)!;
  const { providerModel = options.model } = result.stages[0]!;
  report(options, result, [
    ...result.stages.map(stageLine),
    ...result.learned.map((lesson) => `learned: ${lesson}`),
    error ? `${error.code}: ${withUserHint(error.message, user)}` : `${providerModel} works.`,
  ]);
  if (error) process.exitCode = 1;
}
