import { lazy, Suspense, useMemo, type ReactNode } from 'react';
import { hasCode } from '#client';
import { Alert, LoadingState, Panel } from '../../ui/index.ts';
import { useMutate, useRead } from '../api/graphql.ts';
import type { Names } from '../editor/yaml-help.ts';
import { kindsWithPolicy } from '../generated/key-fields.ts';
import {
  PreviewPolicyDocument,
  ResourceNamesDocument,
  SaveResourceDocument,
  ToolPathsDocument,
  ValidateDocument,
  type EditableFragment,
  type ValidateQuery,
} from '../generated/operations.ts';
import { useSettled } from '../parts/filters.tsx';
import { DraftForm, useDraft } from '../parts/draft.tsx';
import { useCursor } from '../parts/paging.tsx';
import { PolicyPreview } from '../policy/policy-preview.tsx';

const CodeEditor = lazy(() => import('../editor/code-editor.tsx'));

function useNames(): Names {
  const paths = useRead(ToolPathsDocument, {}).data;
  const agents = useRead(ResourceNamesDocument, { kind: 'agent' }).data?.resources.nodes;
  const models = useRead(ResourceNamesDocument, { kind: 'model' }).data?.resources.nodes;
  return {
    tools: [
      ...(paths?.connectors.nodes ?? []).flatMap(({ tools }) =>
        tools.nodes.map(({ path }) => path),
      ),
      ...(paths?.resources.nodes ?? []).map(({ name }) => `/lib/${name}`),
    ],
    agents: agents?.map(({ name }) => name) ?? [],
    models: models?.map(({ name }) => name) ?? [],
  };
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
  const shared = { kind, names: useNames(), checked };

  async function save(): Promise<void> {
    const edit = { kind, name, version: draft.version, ...draft.value };
    await mutate(SaveResourceDocument, edit, 'Saved.').catch((cause: unknown) => {
      if (!hasCode(cause, 'invalid_request') || !checked?.errors.length) throw cause;
      throw new Error('Not saved. Mend what is marked above.', { cause });
    });
  }

  return (
    <Panel
      title="Source"
      description="As in a project folder. A secret that you type is sealed on saving, and replaced by a reference."
    >
      <DraftForm draft={draft} onSave={save}>
        {draft.value.code !== null && (
          <File
            {...shared}
            file={file.replace(/yaml$/, 'js')}
            text={draft.value.code}
            onChange={(text) => draft.set({ ...draft.value, code: text })}
          />
        )}
        <File
          {...shared}
          file={file}
          text={draft.value.source}
          onChange={(source) => draft.set({ ...draft.value, source })}
        />
        {draft.value.source !== draft.base.source && kindsWithPolicy.includes(kind) && (
          <WhoIsAffected kind={kind} name={name} source={draft.value.source} />
        )}
      </DraftForm>
    </Panel>
  );
}

/** Shows nothing while the edit changes nobody's tools. */
function WhoIsAffected(
  edit: Pick<EditableFragment, 'kind' | 'name'> & { source: string },
): ReactNode {
  const settled = useSettled(edit);
  const cursor = useCursor(settled);
  const query = useRead(PreviewPolicyDocument, { ...settled, after: cursor.after });
  const preview = query.data?.previewPolicy;
  if (!preview?.affectedUsers) return null;
  const busy = query.isPlaceholderData || settled.source !== edit.source;
  return <PolicyPreview preview={preview} cursor={cursor} busy={busy} />;
}

interface FileProps {
  kind: EditableFragment['kind'];
  file: string;
  text: string;
  names: Names;
  checked?: ValidateQuery['validateResource'];
  onChange: (text: string) => void;
}

function File({ checked, ...editor }: FileProps): ReactNode {
  const { file } = editor;
  const { problems, marks } = useMemo(() => {
    // What an edit breaks in other files is listed under the YAML.
    const problems = [
      ...(checked?.errors ?? []).map((error) => ({ ...error, severity: 'error' as const })),
      ...(checked?.warnings ?? []).map((warning) => ({ ...warning, severity: 'warning' as const })),
    ].filter((problem) => Boolean(problem.file?.endsWith('.js')) === file.endsWith('.js'));
    const marks = problems.flatMap(({ file: where, line, ...problem }) =>
      where === file && line ? { ...problem, line } : [],
    );
    return { problems, marks };
  }, [checked, file]);
  return (
    <div className="stack tight">
      <code className="field-label">{file}</code>
      <Suspense fallback={<LoadingState rows={5} />}>
        <CodeEditor {...editor} marks={marks} />
      </Suspense>
      {problems.map((problem, index) => (
        <Alert key={index} tone={problem.severity === 'error' ? 'danger' : 'warning'}>
          {problem.file && problem.file !== file && <strong>{problem.file}: </strong>}
          {problem.line && <strong>Line {problem.line}: </strong>}
          {problem.message}
        </Alert>
      ))}
    </div>
  );
}
