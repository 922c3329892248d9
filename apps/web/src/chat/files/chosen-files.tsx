import { Paperclip, X } from 'lucide-react';
import { useRef, type ReactNode } from 'react';
import { Alert, IconButton, Spinner } from '../../ui/index.ts';
import { FileView } from './file-view.tsx';
import type { ChosenFiles } from './use-chosen-files.ts';

export function AttachButton({ chosen }: { chosen: ChosenFiles }): ReactNode {
  const picker = useRef<HTMLInputElement>(null);
  return (
    <>
      <IconButton label="Attach files" icon={Paperclip} onClick={() => picker.current?.click()} />
      <input
        ref={picker}
        type="file"
        hidden
        multiple
        onChange={({ target }) => {
          chosen.add(target.files ?? []);
          // The same file can then be chosen again.
          target.value = '';
        }}
      />
    </>
  );
}

export function ChosenFileList({ chosen }: { chosen: ChosenFiles }): ReactNode {
  const { files, refusals, obstacle, preparing, dragging } = chosen;
  const problems = obstacle ? [...refusals, obstacle] : refusals;
  if (files.length === 0 && problems.length === 0 && !preparing && !dragging) return null;
  return (
    <div className="chosen-files">
      {dragging && <p className="drop-hint">Drop pictures, PDFs or text files</p>}
      {(files.length > 0 || preparing) && (
        <ul className="files" aria-label="Attached files" aria-busy={preparing}>
          {files.map((file, index) => (
            <li key={`${index} ${file.filename}`}>
              <FileView file={file} compact />
              <IconButton
                size="small"
                label={`Remove ${file.filename}`}
                icon={X}
                onClick={() => chosen.remove(file)}
              />
            </li>
          ))}
          {preparing && (
            <li className="muted preparing">
              <Spinner /> Reading
            </li>
          )}
        </ul>
      )}
      {problems.length > 0 && (
        <Alert tone="danger">
          {problems.map((problem) => (
            <p key={problem}>{problem}</p>
          ))}
        </Alert>
      )}
    </div>
  );
}
