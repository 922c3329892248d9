import assert from 'node:assert/strict';
import { randomBytes, randomUUID } from 'node:crypto';
import { filePart, pdf, pdfPart, png, pngPart } from '../../test/chat/sample-files.ts';
import { succeeded } from '../../test/harness/index.ts';
import { createTenant } from '../gangway.ts';
import { chat, chatBriefly } from '../requests.ts';
import { prose } from '../upstream/seeded.ts';
import { briefPrefix } from '../upstream/workload.ts';
import type { Feature } from './feature.ts';

const conversations = 8;

/** A picture of the size, a PDF of three times that, and a text of a quarter. */
function filesOf(bytes: number) {
  return {
    picture: pngPart('photo.png', Buffer.concat([png(2000, 1500), randomBytes(bytes)])),
    PDF: pdfPart('report.pdf', Buffer.concat([pdf(), randomBytes(3 * bytes)])),
    text: filePart('notes.txt', 'text/plain', prose('notes', bytes / 4)),
  };
}

export const attachments: Feature = {
  unit: 'KB of an attached picture',
  usualSize: () => 350,
  async time({ gangway, counted, warm }, kilobytes) {
    const user = (await createTenant(gangway, 1)).users[0]!;
    for (const [kind, file] of Object.entries(filesOf(kilobytes * 1000))) {
      const ids = Array.from({ length: conversations }, () => randomUUID());
      await counted(`message with a ${kind}`, ids.length, (n) =>
        chat(user, `\n${briefPrefix}`, ids[n], [file]),
      );
      // The runtime still holds the newest file. A download shows what it costs to read one back.
      await counted(`message after a ${kind}`, ids.length, () => chatBriefly(user, ids.at(-1)));
      const { messages } = succeeded(await user.request('GET', `/v1/conversations/${ids[0]}`));
      const sent = Buffer.from(file.url.split(',')[1]!, 'base64');
      await warm(`downloading a ${kind}`, async () => {
        const response = await user.fetch('GET', messages[0].parts[0].url);
        assert(sent.equals(await response.bytes()), 'A download differs from its file.');
      });
    }
  },
};
