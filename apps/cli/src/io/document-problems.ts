import { documentFile, GangwayError, type Problem } from '#contracts';
import { type Project, resourceFile } from '#project';
import type { Limits } from '#server/settings';

/** Reads each OpenAPI file as a server would, and gives what is wrong with it. */
export async function documentProblems(project: Project, limits: Limits): Promise<Problem[]> {
  if (project.documents.size === 0) return [];
  const { describeApi } = await import('#drivers/openapi');
  return project.resources.flatMap((resource): Problem[] => {
    if (resource.kind !== 'connector' || !resource.spec.openapiDigest) return [];
    const { openapi, openapiDigest, operations, url } = resource.spec;
    const file = documentFile(openapi)!;
    try {
      const reading = { limits, operations, url: URL.canParse(url) ? url : undefined };
      const { notes } = describeApi(project.documents.get(openapiDigest)!, reading).listing;
      return notes.map(({ tool, reason }) => ({
        severity: 'warning',
        file: project.files.get(resourceFile(resource))!,
        message: `${tool} is set aside. ${reason}`,
      }));
    } catch (error) {
      if (!(error instanceof GangwayError)) throw error;
      const [, line, column] = /at line (\d+), column (\d+)/.exec(error.message) ?? [];
      const place = line && { line: Number(line), column: Number(column) };
      return [{ severity: 'error', file, ...place, message: error.message }];
    }
  });
}
