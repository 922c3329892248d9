import { useQuery, type UseQueryResult } from '@tanstack/react-query';
import type { FileUIPart } from 'ai';
import { Download, FileText, Image } from 'lucide-react';
import { useMemo, useState, type ReactNode } from 'react';
import { fileText } from '#contracts';
import { useRuntime } from '../../runtime/runtime-provider.tsx';
import { Alert, Button, CodeBlock, Dialog, saveFile, Spinner } from '../../ui/index.ts';
import { bytesOf, dataUrlOf } from './data-urls.ts';
import './files.css';

export type ViewedFile = Omit<FileUIPart, 'type'>;

/** Formats that hold only pixels. An SVG can refer to other files, and is shown as its text. */
const pictureTypes = /^image\/(?:png|jpeg|gif|webp)$/;
const longestPreview = 50_000;

type Content = Pick<UseQueryResult<string>, 'data' | 'error'>;

/** A file as a data URL. A stored one is fetched once it is wanted. */
function useContent({ url, mediaType }: ViewedFile, wanted: boolean): Content {
  const client = useRuntime();
  const isAtHand = url.startsWith('data:');
  const { data, error } = useQuery({
    queryKey: ['attachment', isAtHand ? '' : url],
    queryFn: async () => dataUrlOf(await client.attachment(url), mediaType),
    enabled: wanted && !isAtHand,
    staleTime: Infinity,
    gcTime: 30_000,
  });
  return { data: isAtHand ? url : data, error };
}

interface FileViewProps {
  file: ViewedFile;
  /** Shows a picture as small as any other file. */
  compact?: boolean;
  /** What a picture is, where its name does not say. */
  alt?: string;
}

/** A file of a message or a result, which opens for a closer look and for download. */
export function FileView({ file, compact, alt }: FileViewProps): ReactNode {
  const { filename = 'Untitled', mediaType } = file;
  const [open, setOpen] = useState(false);
  const isPicture = pictureTypes.test(mediaType);
  const { data, error } = useContent(file, isPicture || open);
  const picture = isPicture && data;
  const isLarge = picture && !compact;
  return (
    <>
      <button
        type="button"
        className={isLarge ? 'file-picture' : 'file-chip'}
        title={filename}
        onClick={() => setOpen(true)}
      >
        {picture ? (
          <img src={picture} alt={isLarge ? (alt ?? filename) : ''} />
        ) : isPicture ? (
          <Image />
        ) : (
          <FileText />
        )}
        {!isLarge && <bdi className="truncate">{filename}</bdi>}
      </button>
      {open && (
        <Dialog wide title={filename} onClose={() => setOpen(false)}>
          {error && <Alert tone="danger">{error.message}</Alert>}
          {!data && !error && <Spinner />}
          {data && <Preview url={data} filename={filename} mediaType={mediaType} />}
        </Dialog>
      )}
    </>
  );
}

function attempt<Value>(read: () => Value): Value | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}

function Preview({
  url,
  filename,
  mediaType,
}: Record<'url' | 'filename' | 'mediaType', string>): ReactNode {
  // A server can send anything in the place of base64.
  const bytes = useMemo(() => attempt(() => bytesOf(url)), [url]);
  const text = useMemo(
    () => bytes && mediaType !== 'application/pdf' && attempt(() => fileText(filename, bytes)),
    [bytes, filename, mediaType],
  );
  if (!bytes) return <Alert tone="warning">This file is damaged.</Alert>;
  return (
    <div className="file-preview">
      {pictureTypes.test(mediaType) ? (
        <img src={url} alt={filename} />
      ) : text ? (
        <CodeBlock
          wrap
          label={text.length > longestPreview ? 'Start of the text' : 'Text'}
          code={text.slice(0, longestPreview)}
        />
      ) : (
        <p className="muted">Download this file to open it.</p>
      )}
      <Button icon={Download} onClick={() => saveFile(filename, bytes)}>
        Download
      </Button>
    </div>
  );
}

export function FileList({ files }: { files: ViewedFile[] }): ReactNode {
  if (files.length === 0) return null;
  return (
    <ul className="files" aria-label="Attached files">
      {files.map((file, index) => (
        <li key={index}>
          <FileView file={file} />
        </li>
      ))}
    </ul>
  );
}
