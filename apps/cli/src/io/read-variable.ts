import { closeSync, openSync, readSync } from 'node:fs';
import { GangwayError } from '#contracts';

const maxBytes = 64 * 1024;

/** It stops past the limit, since a path may name a device that never ends. */
function readStart(file: string): Buffer {
  const bytes = Buffer.alloc(maxBytes + 1);
  const descriptor = openSync(file, 'r');
  try {
    let length = 0;
    for (let read = 1; read > 0 && length < bytes.length; length += read)
      read = readSync(descriptor, bytes, length, bytes.length - length, null);
    return bytes.subarray(0, length);
  } finally {
    closeSync(descriptor);
  }
}

/**
 * The variable `name`, or what the file holds that `name_FILE` names. In a file, a list may have one
 * item on each line. No error shows a value or a path, since a secret may have been put in either.
 */
export function readVariable(name: string, { list = false } = {}): string | undefined {
  const value = process.env[name]?.trim() || undefined;
  const file = process.env[`${name}_FILE`]?.trim();
  if (!file) return value;
  const fault = (cause: string): GangwayError =>
    new GangwayError('config_error', `${name}_FILE ${cause}`);
  if (value) throw fault(`and ${name} are both set. Keep one.`);
  let bytes: Buffer;
  try {
    bytes = readStart(file);
  } catch (error) {
    throw fault(`names no file that can be read (${(error as NodeJS.ErrnoException).code}).`);
  }
  if (bytes.length > maxBytes) throw fault(`names a file of over ${maxBytes} bytes.`);
  const text = new TextDecoder().decode(bytes).trim();
  if (!text) throw fault('names an empty file.');
  if (/[\0\uFFFD]/.test(text)) throw fault('names a file that is not UTF-8 text. Save it as that.');
  if (list && text.startsWith('[')) return text;
  const lines = text.split(list ? /[,\r\n]/ : /[\r\n]/).map((line) => line.trim());
  if (!list && lines.length > 1)
    throw fault('names a file of several lines. Give the value alone.');
  return lines.filter(Boolean).join();
}
