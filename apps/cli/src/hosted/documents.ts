import { mkdir, readFile, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { digestOf, documentFile, GangwayError, isDocumentFile, uploadInParts } from '#contracts';
import type { Project } from '#project';
import { errorFields, type Outcome, type ProjectApi, succeeded } from './project-api.ts';

const upload = `mutation ($project: String!, $data: String!, $upload: String, $last: Boolean!) {
  uploadDocument(project: $project, data: $data, upload: $upload, last: $last) { ${errorFields} id }
}`;

async function isStored(api: ProjectApi, digest: string): Promise<boolean> {
  const query = `query ($project: String!, $digest: String!) { hasDocument(project: $project, digest: $digest) }`;
  return (await api.request<{ hasDocument: boolean }>(query, { digest })).hasDocument;
}

/** Sends the folder's OpenAPI files that the server lacks. */
export async function uploadDocuments(api: ProjectApi, { documents }: Project): Promise<void> {
  for (const [digest, bytes] of documents) {
    if (await isStored(api, digest)) continue;
    await uploadInParts(new Blob([new Uint8Array(bytes)]), async (part) => {
      const reply = await api.request<{ uploadDocument: Outcome & { id: string } }>(upload, part);
      succeeded(reply.uploadDocument);
      return reply.uploadDocument.id;
    });
  }
}

/** Writes a connector's OpenAPI file. One that the server has never held is left, unless forced. */
export async function pullDocument(
  api: ProjectApi,
  dir: string,
  { openapi, digest, force }: { openapi?: string | null; digest: string; force?: boolean },
): Promise<{ file: string; action: 'create' | 'update' | 'conflict' } | undefined> {
  const file = documentFile(openapi) ?? '';
  if (!isDocumentFile(file)) {
    throw new GangwayError(
      'invalid_request',
      `The server sent a name that cannot be a file's: ${file}`,
    );
  }
  const path = join(dir, file);
  const local = await readFile(path).then(digestOf, () => undefined);
  if (local === digest) return undefined;
  if (local && !force && !(await isStored(api, local))) return { file, action: 'conflict' };
  const { document } = await api.request<{ document: string | null }>(
    'query ($project: String!, $digest: String!) { document(project: $project, digest: $digest) }',
    { digest },
  );
  if (!document) return undefined;
  await mkdir(dirname(path), { recursive: true });
  await writeFile(path, gunzipSync(Buffer.from(document, 'base64')));
  return { file, action: local ? 'update' : 'create' };
}
