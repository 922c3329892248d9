import { isJsonObject } from '#contracts';
import type { Path } from '../yaml/yaml-file.ts';
import type { Inspector } from './inspector.ts';

/** Another program's variable, such as `${input:key}`. */
const foreignVariable = /\$\{(?!\{)[^{}]{1,200}\}/;

/** What a README leaves for its reader to fill in. */
const blanks = [
  /(?<![a-z\d])(your|insert|paste|enter|replace)[-_ ][a-z_ -]{0,40}?(key|token|secret|password|pat|id|here)(?![a-z\d])/i,
  /(?<![A-Za-z\d])YOUR_[A-Z_]{2,40}/,
  /(^|[\s=:/])<[a-z][\w -]{1,60}>(?=$|[\s/@:&.])/i,
  /(?<![a-z\d])(change_?me|replace_?me|x{8,})(?![a-z\d])/i,
  /^(\w{1,10}[-_ ])?(\.\.\.|…|x{3,7}|\*{3,})$/i,
  /(^|=)\/path\/to\//,
];

/** Whether a value still holds something like `YOUR_API_KEY`. */
export function isBlank(value: string): boolean {
  return value.length <= 2000 && blanks.some((pattern) => pattern.test(value));
}

/** The value is not quoted, since it may be a secret after all. */
export function warnOfPlaceholders(path: Path, value: unknown, inspector: Inspector): void {
  if (Array.isArray(value) || isJsonObject(value)) {
    for (const [key, item] of Array.isArray(value) ? value.entries() : Object.entries(value))
      warnOfPlaceholders([...path, key], item, inspector);
  } else if (typeof value !== 'string') {
    return;
  } else if (foreignVariable.test(value)) {
    inspector.warn(
      path,
      'holds a ${…} placeholder, which Gangway does not fill in. Write "{{ .env.NAME }}".',
    );
  } else if (isBlank(value.replace(/\{\{[^{}]*\}\}/g, '0'))) {
    inspector.warn(path, 'looks like a placeholder. Put the real value in its place.');
  }
}
