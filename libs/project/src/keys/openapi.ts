import {
  digestPattern,
  documentFile,
  type DriverName,
  hasDocument,
  isDocumentFile,
  type ResourceSource,
} from '#contracts';
import { checkUrlTemplate } from './endpoint.ts';
import type { Inspector } from './inspector.ts';
import { key } from './key.ts';
import { filled, list } from './values.ts';

export const openApiKeys = {
  openapi: key(filled.transform((written) => written.trim()).optional(), {
    about: "For driver: openapi. The document's URL, or its file, from the project's folder.",
    holds: 'location',
  }),
  operations: key(list.optional(), {
    about: 'For driver: openapi. Operation ids, globs of them, or tags. Without it, all.',
  }),
};

/** The document may be at any host, and the connector's other secrets are not for that one. */
const otherSecret = /\{\{ sealed "(?!(\w+\.)?openapi\.\d+")/;

interface OpenApiFile {
  driver: DriverName;
  openapi?: string;
  operations?: string[];
}

/** A document is too large for a resource, which holds its digest where a function has its code. */
export function digestIn({ openapi }: OpenApiFile, { code }: ResourceSource): string | undefined {
  return documentFile(openapi) && digestPattern.test(code ?? '') ? code : undefined;
}

export function checkOpenApi(
  file: OpenApiFile,
  inspector: Inspector,
  source: ResourceSource,
): void {
  if (!hasDocument(file)) {
    for (const name of ['openapi', 'operations'] as const) {
      if (!file[name]) continue;
      inspector.error([name], 'is used only with "driver: openapi". Set that, or remove this key.');
    }
    return;
  }
  const path = documentFile(file.openapi);
  if (!file.openapi) {
    inspector.error(['driver'], "needs openapi: the document's URL, or a file in the project.");
  } else if (path === undefined) {
    checkUrlTemplate('openapi', file.openapi, inspector);
    if (otherSecret.test(file.openapi))
      inspector.error(['openapi'], 'cannot read a secret that was typed into another key.');
  } else if (!isDocumentFile(path)) {
    inspector.error(
      ['openapi'],
      "must be a URL, or a .json or .yaml file inside the project's folder, such as openapi/shop.json.",
    );
  } else if (!digestIn(file, source)) {
    inspector.error(
      ['openapi'],
      `names ${path}, which is missing or cannot be read. Put it at that path from the project's folder, or upload it in the console.`,
    );
  }
  if (file.operations?.length === 0) {
    inspector.warn(['operations'], 'is empty, so there are no tools. Remove it to have all.');
  }
}
