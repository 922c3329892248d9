import type { DriverName } from './tool-paths.ts';

export const maxDocumentBytes = 32 * 1024 * 1024;
export const tooLargeDocument =
  'The OpenAPI document is over 32 MiB. Cut it down to the operations that you need.';

/** How a stored document is known: by the hash of its bytes. */
export const digestPattern = /^sha256:[\da-f]{64}$/;

export async function digestOf(document: Uint8Array): Promise<string> {
  const hash = await crypto.subtle.digest('SHA-256', document as Uint8Array<ArrayBuffer>);
  const hex = Array.from(new Uint8Array(hash), (byte) => byte.toString(16).padStart(2, '0'));
  return `sha256:${hex.join('')}`;
}

/** What an OpenAPI document says of getting a token. */
export interface DescribedOAuth {
  authorizationEndpoint?: string;
  tokenEndpoint?: string;
  /** Of OpenID Connect's metadata, in place of the two. */
  metadataUrl?: string;
  scopes: string[];
}

/** Whether a connector's tools come from a document, and not from asking its server. */
export function hasDocument({ driver }: { driver: DriverName }): boolean {
  return driver === 'openapi';
}

/** A document is the same for everyone, whoever's credential a call then uses. */
export function listsPerUser(spec: { driver: DriverName; perUser: boolean }): boolean {
  return spec.perUser && !hasDocument(spec);
}

/** The file of the project that a connector's `openapi` names, unless it is a URL. */
export function documentFile(openapi: unknown): string | undefined {
  if (typeof openapi !== 'string' || /^\s*(https?:\/\/|\{\{)/i.test(openapi)) return undefined;
  return openapi.trim().replaceAll('\\', '/').replace(/^\.\//, '');
}

/** Inside the project, and not hidden: a deploy sends this file, and a pull writes it. */
export function isDocumentFile(file: string): boolean {
  const plain = (name: string): boolean => /^[^.:\p{Cc}][^:\p{Cc}]*$/u.test(name);
  return /\.(json|ya?ml)$/i.test(file) && file.split('/').every(plain);
}

/** Small enough for any server's limit on a request. */
const partBytes = 384 * 1024;

export interface DocumentPart {
  /** The next piece of the gzipped document, in base64. */
  data: string;
  /** What the piece before was answered with. */
  upload?: string;
  last: boolean;
}

/** Sends a document in as many requests as it needs, and gives its digest. */
export async function uploadInParts(
  document: Blob,
  send: (part: DocumentPart) => Promise<string>,
): Promise<string> {
  const zipped = document.stream().pipeThrough(new CompressionStream('gzip'));
  const bytes = new Uint8Array(await new Response(zipped).arrayBuffer());
  let upload: string | undefined;
  for (let at = 0; at < bytes.length; at += partBytes) {
    const piece = Array.from(bytes.subarray(at, at + partBytes), (byte) =>
      String.fromCharCode(byte),
    );
    upload = await send({
      data: btoa(piece.join('')),
      upload,
      last: at + partBytes >= bytes.length,
    });
  }
  return upload!;
}
