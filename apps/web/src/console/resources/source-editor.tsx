import { useId, type ReactNode } from 'react';
import { Alert, Panel, type Tone } from '../../ui/index.ts';
import { useMutate, useRead } from '../api/graphql.ts';
import {
  SaveResourceDocument,
  ValidateDocument,
  type EditableFragment,
} from '../generated/operations.ts';
import { useSettled } from '../parts/filters.tsx';
import { DraftForm, useDraft } from '../parts/draft.tsx';

interface Problem {
  message: string;
  file: string | null;
  line: number | null;
  tone: Tone;
}

/** A resource as its files, checked by the server while it is typed. */
export function SourceEditor({ resource }: { resource: EditableFragment }): ReactNode {
  const mutate = useMutate();
  const { kind, name, file, code } = resource;
  const draft = useDraft(resource, 'source', {
    source: resource.source ?? `type: ${kind}\n`,
    code,
  });
  const checked = useRead(ValidateDocument, { kind, name, ...useSettled(draft.value) }).data
    ?.validateResource;
  const problems: Problem[] = [
    ...(checked?.errors ?? []).map((error) => ({ ...error, tone: 'danger' as const })),
    ...(checked?.warnings ?? []).map((warning) => ({ ...warning, tone: 'warning' as const })),
  ];
  const codeFile = file.replace(/yaml$/, 'js');
  const save = (): Promise<unknown> =>
    mutate(SaveResourceDocument, { kind, name, version: draft.version, ...draft.value }, 'Saved.');

  return (
    <Panel
      title="Source"
      description="As in a project folder. A secret that you type is sealed on saving, and replaced by a reference."
    >
      <DraftForm draft={draft} onSave={save}>
        {draft.value.code !== null && (
          <Editor
            file={codeFile}
            text={draft.value.code}
            problems={problems.filter((problem) => problem.file === codeFile)}
            onChange={(text) => draft.set({ ...draft.value, code: text })}
          />
        )}
        <Editor
          file={file}
          text={draft.value.source}
          problems={problems.filter((problem) => problem.file !== codeFile)}
          onChange={(source) => draft.set({ ...draft.value, source })}
        />
      </DraftForm>
    </Panel>
  );
}

interface EditorProps {
  file: string;
  text: string;
  problems: Problem[];
  onChange: (text: string) => void;
}

function Editor({ file, text, problems, onChange }: EditorProps): ReactNode {
  const id = useId();
  const lines = text.split('\n');
  const toneAt = (number: number): Tone | undefined =>
    problems.find((problem) => problem.file === file && problem.line === number)?.tone;
  return (
    <div className="stack tight">
      <label className="field-label" htmlFor={id}>
        <code>{file}</code>
      </label>
      <div className="editor">
        <div className="editor-gutter" aria-hidden>
          {lines.map((_line, index) => (
            <span key={index} data-tone={toneAt(index + 1)}>
              {index + 1}
            </span>
          ))}
        </div>
        <textarea
          id={id}
          wrap="off"
          spellCheck={false}
          autoCapitalize="off"
          rows={Math.max(8, lines.length + 1)}
          aria-invalid={problems.some(({ tone }) => tone === 'danger')}
          value={text}
          onChange={({ target }) => onChange(target.value)}
        />
      </div>
      {problems.map((problem, index) => (
        <Alert key={index} tone={problem.tone}>
          {problem.file && problem.file !== file && <strong>{problem.file}: </strong>}
          {problem.line && <strong>Line {problem.line}: </strong>}
          {problem.message}
        </Alert>
      ))}
    </div>
  );
}
