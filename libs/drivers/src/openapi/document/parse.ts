import {
  CORE_SCHEMA,
  floatCoreTag,
  intCoreTag,
  load,
  mergeTag,
  NOT_RESOLVED,
  type ScalarTagDefinition,
  YAMLException,
} from 'js-yaml';
import { printParseErrorCode, visit } from 'jsonc-parser';
import { GangwayError, maxDocumentBytes, readJson, readNumber, tooLargeDocument } from '#contracts';

/** A document that cannot be used at all. */
export function badDocument(message: string): GangwayError {
  return new GangwayError('config_error', message);
}

/** Both count from 0. */
function badAt(line: number, column: number, what: string): GangwayError {
  return badDocument(
    `The OpenAPI document has a fault at line ${line + 1}, column ${column + 1}: ${what}.`,
  );
}

function exact(tag: ScalarTagDefinition): ScalarTagDefinition {
  return {
    ...tag,
    resolve(source, ...rest) {
      const value = tag.resolve(source, ...rest);
      const decimal = value !== NOT_RESOLVED && /^[+-]?\.?\d[\d.]*(e[+-]?\d+)?$/i.test(source);
      return decimal ? readNumber(source) : value;
    },
  };
}

const schema = CORE_SCHEMA.withTags(mergeTag, exact(intCoreTag), exact(floatCoreTag));

/** What text from a chat or a web page brings along. */
const slips: [RegExp, string][] = [
  [/^\s*```/, 'Remove the lines with ```'],
  [/\u00a0/, 'The file has no-break spaces, which YAML does not take for spaces'],
];

function parseYaml(text: string): unknown {
  try {
    // With `json`, the last of two equal keys wins, as in JSON.
    return load(text, { schema, json: true, maxTotalMergeKeys: 1_000_000 });
  } catch (error) {
    if (!(error instanceof YAMLException)) throw error;
    const { line = 0, column = 0 } = error.mark ?? {};
    const [, pasted] = slips.find(([pattern]) => pattern.test(text)) ?? [];
    throw badAt(line, column, error.reason.slice(0, 200) + (pasted ? `. ${pasted}` : ''));
  }
}

/** Without the comments and final commas that editors allow. It throws at any other fault. */
function strictJson(text: string): string {
  const gaps: [start: number, length: number][] = [];
  let comma = 0;
  const onValue = (): void => void (comma = 0);
  const onEnd = (): void => {
    if (comma) gaps.push([comma, 1]);
    comma = 0;
  };
  visit(
    text,
    {
      onComment: (start, length) => void gaps.push([start, length]),
      onSeparator: (character, start) => void (comma = character === ',' ? start : 0),
      onLiteralValue: onValue,
      onObjectBegin: onValue,
      onArrayBegin: onValue,
      onObjectEnd: onEnd,
      onArrayEnd: onEnd,
      onError(code, _start, _length, line, column) {
        const words = printParseErrorCode(code).replace(/\B(?=[A-Z][a-z])/g, ' ');
        throw badAt(line, column, `this is not JSON (${words.toLowerCase()})`);
      },
    },
    { allowTrailingComma: true },
  );
  let from = 0;
  const kept = gaps
    .sort(([a], [b]) => a - b)
    .map(([start, length]) => {
      const piece = text.slice(from, start);
      from = start + length;
      return piece;
    });
  return kept.join('') + text.slice(from);
}

function parseJson(text: string): unknown {
  try {
    return readJson(text);
  } catch {
    return readJson(strictJson(text));
  }
}

function decode(bytes: Uint8Array): string {
  const encoding = { 255: 'utf-16le', 254: 'utf-16be' }[bytes[0]!] ?? 'utf-8';
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    const lines = new TextDecoder(encoding).decode(bytes).split('\ufffd', 1)[0]!.split('\n');
    throw badAt(lines.length - 1, lines.at(-1)!.length, 'this is not UTF-8. Save it as UTF-8');
  }
}

/** The value of a document in JSON or YAML, with its long numbers exact. */
export function parseDocument(bytes: Uint8Array): unknown {
  if (bytes.length > maxDocumentBytes) throw badDocument(tooLargeDocument);
  const text = decode(bytes);
  const start = text.trimStart()[0];
  if (!start) throw badDocument('The OpenAPI document is empty.');
  if (start === '<') {
    throw badDocument(
      'This is a web page, not an OpenAPI document. Give the JSON or YAML file that the page loads, such as /openapi.json.',
    );
  }
  try {
    return '{[/'.includes(start) ? parseJson(text) : parseYaml(text);
  } catch (error) {
    throw error instanceof RangeError
      ? badDocument('The OpenAPI document is nested too deep.')
      : error;
  }
}
