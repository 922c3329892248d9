import { documentFile, GangwayError, type Problem } from '#contracts';
import { type Project, resourceFile } from '#project';
import type { Limits } from '#server/settings';

/**
 * Reads each OpenAPI file as a server would, and gives what is wrong with it. `atConnector` makes an
 * error its connector's, for a caller that leaves bad resources out.
 */
export async function documentProblems(
  project: Project,
  limits: Limits,
  { atConnector = false } = {},
): Promise<Problem[]> {
  if (project.documents.size === 0) return [];
  const { describeApi } = await import('#drivers/openapi');
  return project.resources.flatMap((resource): Problem[] => {
    if (resource.kind !== 'connector' || !resource.spec.openapiDigest) return [];
    const { openapi, openapiDigest, operations, url } = resource.spec;
    const file = documentFile(openapi)!;
    const connectorFile = project.files.get(resourceFile(resource))!;
    try {
      const reading = { limits, operations, url: URL.canParse(url) ? url : undefined };
      const { notes } = describeApi(project.documents.get(openapiDigest)!, reading).listing;
      return notes.map(({ tool, reason }) => ({
        severity: 'warning',
        file: connectorFile,
        message: `${tool} is set aside. ${reason}`,
      }));
    } catch (error) {
      if (!(error instanceof GangwayError)) throw error;
      if (atConnector) {
        return [{ severity: 'error', file: connectorFile, message: `${file}: ${error.message}` }];
      }
      const [, line, column] = /at line (\d+), column (\d+)/.exec(error.message) ?? [];
      const place = line && { line: Number(line), column: Number(column) };
      return [{ severity: 'error', file, ...place, message: error.message }];
    }
  });
}
