import { fileText } from './attachments.ts';

test.each(['utf8', 'utf16le'] as const)(
  'a long file in %s keeps each letter and line end, wherever its pieces meet',
  (encoding) => {
    for (let shift = 0; shift < 8; shift++) {
      const text = `${'x'.repeat(shift)}${'€\r\n🙂'.repeat(140_000)}`;
      const read = fileText('a.csv', Buffer.from(`\ufeff${text}`, encoding));
      expect(read === text.replaceAll('\r\n', '\n')).toBe(true);
    }
  },
);
