import { firstFault, type Rule } from './api.ts';

/** A picture or document of a request, in whichever format it came. */
export interface SentFile {
  mediaType: string;
  name?: string;
  bytes: Buffer;
}

function fromUrl(url = '', name?: string): SentFile {
  const [, mediaType = '', data = ''] = /^data:([^;]+);base64,(.*)$/s.exec(url) ?? [];
  return { mediaType, name, bytes: Buffer.from(data, 'base64') };
}

function fileIn(part): SentFile | undefined {
  const { type, source, inlineData, image, document } = part;
  if (source?.type === 'base64') return fromUrl(`data:${source.media_type};base64,${source.data}`);
  if (inlineData) return fromUrl(`data:${inlineData.mimeType};base64,${inlineData.data}`);
  if (image?.format) return fromUrl(`data:image/${image.format};base64,${image.source.bytes}`);
  if (document?.format) {
    return fromUrl(
      `data:application/${document.format};base64,${document.source.bytes}`,
      document.name,
    );
  }
  if (type === 'image_url') return fromUrl(part.image_url.url);
  if (type === 'input_image') return fromUrl(part.image_url);
  if (type === 'file') return fromUrl(part.file.file_data, part.file.filename);
  if (type === 'input_file') return fromUrl(part.file_data, part.filename);
}

/** The members that hold messages and their parts, in any of the formats. */
const holders = [
  'messages',
  'input',
  'contents',
  'content',
  'parts',
  'output',
  'toolResult',
  'functionResponse',
];

export function filesIn(value): SentFile[] {
  if (Array.isArray(value)) return value.flatMap(filesIn);
  if (typeof value !== 'object' || !value || value.type === 'tool_use') return [];
  const file = fileIn(value);
  return file ? [file] : holders.flatMap((key) => filesIn(value[key]));
}

const isPdf = ({ mediaType }: SentFile) => mediaType === 'application/pdf';
const pdfsIn = (body: unknown) => filesIn(body).filter(isPdf);
export const pagesOf = (pdf: Buffer) =>
  pdf.toString('latin1').match(/\/Type ?\/Page\b/g)?.length ?? 0;

const eachFile =
  (fault: (file: SentFile) => string | false): Rule<unknown>['broken'] =>
  ({ body }) =>
    firstFault(filesIn(body), fault);

const claudeReports = 'https://github.com/anthropics/claude-code/issues';
const pdfField = 'messages.0.content.0.pdf.source.base64.data';

export const claudeFileRules: Rule<unknown>[] = [
  {
    name: 'a PDF with a password',
    source: `${claudeReports}/19013`,
    secondHand: true,
    broken: eachFile(
      (file) =>
        isPdf(file) &&
        file.bytes.includes('/Encrypt') &&
        `${pdfField}: The PDF specified is password protected.`,
    ),
  },
  {
    name: 'a damaged PDF',
    source: `${claudeReports}/5174`,
    secondHand: true,
    unconfirmed: 'which damage it notices. Here it is a missing end',
    broken: eachFile(
      (file) =>
        isPdf(file) &&
        !file.bytes.includes('%%EOF') &&
        `${pdfField}: The PDF specified was not valid.`,
    ),
  },
  {
    name: 'over 600 pages of PDF',
    source: 'https://platform.claude.com/docs/en/build-with-claude/pdf-support',
    unconfirmed: `the wording, which ${claudeReports}/6231 reports for a limit of 100`,
    broken: ({ body }) =>
      pdfsIn(body).reduce((pages, { bytes }) => pages + pagesOf(bytes), 0) > 600 &&
      `${pdfField}: A maximum of 600 PDF pages may be provided.`,
  },
  {
    name: 'a picture of over 8,000 pixels, or of over 2,000 among more than 20',
    source: 'https://platform.claude.com/docs/en/build-with-claude/vision',
    unconfirmed: 'the wording. Only a PNG is measured here',
    broken: ({ body }) => {
      const pictures = filesIn(body).filter((file) => !isPdf(file));
      const most = pictures.length > 20 ? 2000 : 8000;
      const isOver = ({ mediaType, bytes }: SentFile) =>
        mediaType === 'image/png' &&
        bytes.length > 24 &&
        Math.max(bytes.readUInt32BE(16), bytes.readUInt32BE(20)) > most;
      return (
        pictures.some(isOver) &&
        `At least one of the image dimensions exceed max allowed size: ${most} pixels`
      );
    },
  },
];

export const claudeRequestSize: Rule<unknown> = {
  name: 'a request of over 32 MB',
  source: 'https://platform.claude.com/docs/en/build-with-claude/pdf-support',
  unconfirmed: 'the wording',
  broken: ({ headers }) =>
    Number(headers['content-length']) > 32e6 && {
      status: 413,
      message: 'Request exceeds the maximum size',
    },
};

export const converseFileRules: Rule<unknown>[] = [
  {
    name: "a document's name of other characters",
    source: 'https://github.com/simonw/llm-bedrock/issues/8',
    secondHand: true,
    broken: eachFile(
      (file) =>
        isPdf(file) &&
        /[^\w ()[\]-]| {2}|^$/.test(file.name ?? '') &&
        'The document file name can only contain alphanumeric characters, whitespace characters, hyphens, parentheses, and square brackets.',
    ),
  },
  {
    name: 'two documents of one name',
    source: 'https://github.com/maximhq/bifrost/issues/7003',
    secondHand: true,
    broken: ({ body }) =>
      new Set(pdfsIn(body).map(({ name }) => name)).size < pdfsIn(body).length &&
      "Messages can't contain duplicate document names. Rename the document and retry your request.",
  },
  {
    name: 'over five documents, a document of over 4.5 MB, or a picture of over 3.75 MB',
    source: 'https://docs.aws.amazon.com/bedrock/latest/APIReference/API_runtime_Message.html',
    unconfirmed: 'the wording, and that the count is of the request and includes PDFs',
    broken: ({ body }) =>
      pdfsIn(body).length > 5
        ? "You can't include more than 5 documents in a request."
        : firstFault(filesIn(body), (file) =>
            isPdf(file)
              ? file.bytes.length > 4.5e6 && 'The maximum document size is 4.5 MB.'
              : file.bytes.length > 3.75e6 && 'The image exceeds the maximum size.',
          ),
  },
];

export const geminiFileRule: Rule<unknown> = {
  name: 'a GIF',
  source: 'https://github.com/Mai-with-u/MaiBot/issues/1435',
  secondHand: true,
  broken: eachFile(
    ({ mediaType }) => mediaType === 'image/gif' && 'Unsupported MIME type: image/gif',
  ),
};

export const openaiFileRules: Rule<unknown>[] = [
  {
    name: 'a file without a name',
    source: 'https://github.com/laravel/ai/pull/324',
    secondHand: true,
    unconfirmed: 'that Chat Completions refuses it too',
    broken: eachFile(
      (file) => isPdf(file) && !file.name && "Missing required parameter: 'filename'.",
    ),
  },
  {
    name: "a file's data that is no data URL",
    source: 'https://github.com/strands-agents/harness-sdk/pull/3576',
    secondHand: true,
    broken: eachFile(({ name, mediaType }) => !!name && !mediaType && "Invalid 'file_data'."),
  },
];

/** For a server that takes no `file` part at all. */
export function noPdfRule(source: string, message: string): Rule<unknown> {
  return {
    name: 'a PDF',
    source,
    secondHand: true,
    broken: eachFile((file) => isPdf(file) && message),
  };
}
