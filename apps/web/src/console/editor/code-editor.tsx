import { autocompletion } from '@codemirror/autocomplete';
import { defaultKeymap, history, historyKeymap } from '@codemirror/commands';
import { bracketMatching, indentOnInput, syntaxHighlighting } from '@codemirror/language';
import { lintGutter, setDiagnostics, type Diagnostic } from '@codemirror/lint';
import { Annotation, type Text } from '@codemirror/state';
import { EditorView, keymap, lineNumbers } from '@codemirror/view';
import { classHighlighter } from '@lezer/highlight';
import { useEffect, useEffectEvent, useLayoutEffect, useRef, type ReactNode } from 'react';
import type { ResourceKind } from '#contracts';
import { javascriptWith, yamlWith } from './languages.ts';
import type { Names, Schema } from './yaml-help.ts';
import './editor.css';

const schemas = import.meta.glob<Schema>('../../../../../schemas/*.json', {
  eager: true,
  import: 'default',
});

export interface Mark {
  severity: 'error' | 'warning';
  message: string;
  line: number;
  column: number | null;
}

interface CodeEditorProps {
  kind: ResourceKind;
  file: string;
  text: string;
  names: Names;
  /** Keep these the same from one render to the next, unless they have changed. */
  marks: Mark[];
  onChange: (text: string) => void;
}

const fromOutside = Annotation.define<true>();

/** From its column to the end of its line. */
function diagnosticOf(doc: Text, { line, column, ...mark }: Mark): Diagnostic {
  const { from, to } = doc.line(Math.min(Math.max(line, 1), doc.lines));
  return { ...mark, from: Math.min(from + (column ?? 1) - 1, to), to };
}

/** Tab is left to the browser, so that a keyboard can always leave. */
export default function CodeEditor(props: CodeEditorProps): ReactNode {
  const { kind, file, text, marks } = props;
  const host = useRef<HTMLDivElement>(null);
  const editor = useRef<EditorView>(null);
  const onChange = useEffectEvent((typed: string) => props.onChange(typed));
  const firstText = useEffectEvent(() => text);
  // Read when needed, since a new configuration would close the hint that is showing.
  const names = useEffectEvent(() => props.names);

  useLayoutEffect(() => {
    const schema = schemas[`../../../../../schemas/${kind}.json`]!;
    const view = new EditorView({
      parent: host.current!,
      doc: firstText(),
      extensions: [
        lineNumbers(),
        lintGutter(),
        history(),
        indentOnInput(),
        bracketMatching(),
        autocompletion({ icons: false }),
        syntaxHighlighting(classHighlighter),
        keymap.of([...defaultKeymap, ...historyKeymap]),
        file.endsWith('.js') ? javascriptWith(names) : yamlWith(schema, names),
        EditorView.lineWrapping,
        EditorView.updateListener.of(({ docChanged, transactions, state }) => {
          if (docChanged && !transactions.some((one) => one.annotation(fromOutside)))
            onChange(state.doc.toString());
        }),
        EditorView.contentAttributes.of({ 'aria-label': file, tabindex: '0' }),
      ],
    });
    editor.current = view;
    return () => view.destroy();
  }, [kind, file]);

  // Before the next key can arrive, or this would take that key back.
  useLayoutEffect(() => {
    const view = editor.current!;
    if (view.state.doc.eq(view.state.toText(text))) return;
    const changes = { from: 0, to: view.state.doc.length, insert: text };
    view.dispatch({ changes, annotations: fromOutside.of(true) });
  }, [text]);

  useEffect(() => {
    const view = editor.current!;
    const diagnostics = marks.map((mark) => diagnosticOf(view.state.doc, mark));
    view.dispatch(setDiagnostics(view.state, diagnostics));
  }, [file, marks]);

  return <div ref={host} className="editor" />;
}
