import type { FileUIPart } from 'ai';
import { assertWithinMessage, fileText, isPdf, maxPictureBytes, unattachable } from '#contracts';
import { dataUrlOf } from './data-urls.ts';

export type PreparedFile = FileUIPart & { filename: string; bytes: number };

/** Anthropic takes no larger once a conversation has over 20 pictures. */
const longestSide = 2000;
const takenByAll = ['image/png', 'image/jpeg', 'image/webp'];

/** A picture that every provider takes. One that is such already is left as it is. */
async function fitted(file: File): Promise<Blob> {
  const picture = await createImageBitmap(file).catch(() => {
    throw unattachable(file.name, 'this browser cannot open it, so save it as JPEG or PNG');
  });
  const scale = Math.min(longestSide / Math.max(picture.width, picture.height), 1);
  if (scale === 1 && file.size <= maxPictureBytes && takenByAll.includes(file.type)) return file;
  const [width, height] = [Math.ceil(picture.width * scale), Math.ceil(picture.height * scale)];
  const canvas = new OffscreenCanvas(width, height);
  const context = canvas.getContext('2d')!;
  // JPEG would make what is transparent black.
  context.fillStyle = 'white';
  context.fillRect(0, 0, width, height);
  context.imageSmoothingQuality = 'high';
  context.drawImage(picture, 0, 0, width, height);
  const lossless = file.type === 'image/jpeg' ? undefined : await canvas.convertToBlob();
  return lossless && lossless.size <= maxPictureBytes
    ? lossless
    : canvas.convertToBlob({ type: 'image/jpeg', quality: 0.88 });
}

async function contentOf(file: File): Promise<Blob> {
  if (/^image\/(?!svg)/.test(file.type)) return fitted(file);
  assertWithinMessage([file.size]);
  const buffer = await file.arrayBuffer().catch(() => {
    throw unattachable(file.name, 'it is a folder, or could not be read');
  });
  const bytes = new Uint8Array(buffer);
  if (isPdf(bytes)) return new Blob([bytes], { type: 'application/pdf' });
  if (file.type === 'application/pdf') throw unattachable(file.name, 'it is not a PDF');
  fileText(file.name, bytes);
  return new Blob([bytes], { type: 'text/plain' });
}

/** A file as a part of a message. It throws what the server would say of one that it refuses. */
export async function prepareFile(file: File): Promise<PreparedFile> {
  const content = await contentOf(file);
  const { type: mediaType, size: bytes } = content;
  const isConverted = content !== file && mediaType.startsWith('image/') && mediaType !== file.type;
  const filename = isConverted
    ? file.name.replace(/(?:\.\w+)?$/, `.${mediaType.slice('image/'.length)}`)
    : file.name;
  return { type: 'file', filename, mediaType, bytes, url: await dataUrlOf(content, mediaType) };
}
