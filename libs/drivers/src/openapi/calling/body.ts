import { randomUUID } from 'node:crypto';
import { isJsonObject, type JsonObject } from '#contracts';
import { bodyKey, type BodyPlan, type FieldPlan, type Writing } from '../plan/plan.ts';
import { badArgument, pairsOf, queryOf, textOf } from './styles.ts';

export interface WrittenBody {
  mediaType: string;
  content: string | Buffer;
}

/** `Buffer.from` would pass over what is not base64, and send a damaged file. */
function bytesOf(key: string, value: unknown): Buffer {
  const text = typeof value === 'string' ? value.replace(/\s/g, '') : '?';
  if (!/^[\w+/-]*={0,2}$/.test(text)) throw badArgument(key, 'must be base64');
  return Buffer.from(text, 'base64');
}

function fieldsOf({ fields = {} }: BodyPlan, value: unknown): [string, unknown, FieldPlan][] {
  if (!isJsonObject(value)) throw badArgument(bodyKey, 'must be an object');
  return Object.entries(value)
    .filter(([, item]) => item != null)
    .map(([name, item]) => [name, item, Object.hasOwn(fields, name) ? fields[name]! : {}]);
}

/** Where the document is silent, what is nested goes in brackets. */
function writingOf(value: unknown, { style, explode, mediaType }: FieldPlan): Writing {
  const nested = [value].flat().some((item) => isJsonObject(item) || Array.isArray(item));
  const usual = mediaType?.includes('json') ? 'json' : nested ? 'deepObject' : 'form';
  return { style: style ?? usual, explode: explode ?? (style ?? 'form') === 'form' };
}

/** As browsers quote a name (HTML, "multipart/form-data encoding algorithm"). */
function quoted(name: string): string {
  return `"${name.replace(/["\r\n\\]/g, encodeURIComponent)}"`;
}

function part(name: string, content: string | Buffer, type?: string, filename?: string): Buffer[] {
  const file = filename === undefined ? '' : `; filename=${quoted(filename)}`;
  const lines = [`Content-Disposition: form-data; name=${quoted(name)}${file}`];
  if (type) lines.push(`Content-Type: ${type}`);
  return [Buffer.from(`${lines.join('\r\n')}\r\n\r\n`), Buffer.from(content)];
}

function filePart(name: string, value: unknown, field: FieldPlan): Buffer[] {
  const key = `${bodyKey}.${name}`;
  const file: JsonObject = isJsonObject(value) ? value : { base64: value };
  const type = textOf(file.media_type ?? field.mediaType ?? 'application/octet-stream');
  if (/[^ -~]/.test(type)) throw badArgument(key, 'has a malformed media_type');
  return part(name, bytesOf(key, file.base64), type, textOf(file.filename ?? name));
}

function multipart(plan: BodyPlan, value: unknown): WrittenBody {
  const parts = fieldsOf(plan, value).flatMap(([name, item, field]) => {
    if (field.file) return [item].flat().map((file) => filePart(name, file, field));
    const writing = writingOf(item, field);
    if (!field.style && writing.style !== 'form') {
      return [part(name, JSON.stringify(item), field.mediaType ?? 'application/json')];
    }
    return pairsOf(name, item, writing, String).map(([key, text]) => part(key, text));
  });
  const boundary = randomUUID();
  const pieces = parts.flatMap((one) => [
    Buffer.from(`--${boundary}\r\n`),
    ...one,
    Buffer.from('\r\n'),
  ]);
  return {
    mediaType: `multipart/form-data; boundary=${boundary}`,
    content: Buffer.concat([...pieces, Buffer.from(`--${boundary}--\r\n`)]),
  };
}

export function writeBody(plan: BodyPlan, value: unknown): WrittenBody {
  const { mediaType } = plan;
  switch (plan.as) {
    case 'json':
      return { mediaType, content: JSON.stringify(value) };
    case 'text':
      return { mediaType, content: textOf(value) };
    case 'base64':
      return { mediaType, content: bytesOf(bodyKey, value) };
    case 'multipart':
      return multipart(plan, value);
    case 'form': {
      const pairs = fieldsOf(plan, value).flatMap(([name, item, field]) =>
        pairsOf(name, item, writingOf(item, field)),
      );
      return { mediaType, content: queryOf(pairs) };
    }
  }
}
