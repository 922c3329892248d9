import { Readable } from 'node:stream';
import { StreamableFile } from '@nestjs/common';
import { stringify } from 'csv-stringify/sync';
import { z } from 'zod';

export const exportFormat = z.enum(['csv', 'jsonl']).default('csv');

const formats = {
  csv: {
    type: 'text/csv; charset=utf-8',
    // Excel reads UTF-8 only after a byte-order mark. In some locales it splits at an unquoted `;`.
    write: (rows: object[], first: boolean, columns: string[]): string =>
      stringify(rows, {
        columns,
        header: first,
        bom: first,
        quoted_string: true,
        escape_formulas: true,
        record_delimiter: 'windows',
        cast: {
          date: (date) => date.toISOString(),
          object: (value) => ({ value: JSON.stringify(value), quoted: true }),
        },
      }),
  },
  jsonl: {
    type: 'application/x-ndjson; charset=utf-8',
    write: (rows: object[]): string => rows.map((row) => `${JSON.stringify(row)}\n`).join(''),
  },
};

/** A download of pages of rows. An empty export needs one empty page, for its header. */
export function exportFile(
  { name, format, columns }: { name: string; format: keyof typeof formats; columns: string[] },
  pages: AsyncIterable<object[]>,
): StreamableFile {
  const { type, write } = formats[format];
  let written = 0;
  const text = Readable.from(pages, { highWaterMark: 1 }).map((rows: object[]) =>
    write(rows, written++ === 0, columns),
  );
  return new StreamableFile(text, {
    type,
    disposition: `attachment; filename="${name}.${format}"`,
  });
}
