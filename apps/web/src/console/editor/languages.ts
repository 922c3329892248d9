import { completeFromList, type CompletionSource } from '@codemirror/autocomplete';
import { javascript, javascriptLanguage } from '@codemirror/lang-javascript';
import { yaml, yamlLanguage } from '@codemirror/lang-yaml';
import type { Extension, Text } from '@codemirror/state';
import { hoverTooltip, showPanel } from '@codemirror/view';
import { helpFor, type Names, type Schema, suggestionsFor } from './yaml-help.ts';

const linesTo = (doc: Text, position: number): string[] => doc.sliceString(0, position).split('\n');

export function yamlWith(schema: Schema, names: () => Names): Extension {
  const helpAt = (doc: Text, position: number): ReturnType<typeof helpFor> =>
    helpFor(schema, linesTo(doc, doc.lineAt(position).to));

  const autocomplete: CompletionSource = ({ state, pos, explicit }) => {
    const { typed, options } = suggestionsFor(schema, linesTo(state.doc, pos), names());
    // Unasked, a list on an empty line would take the next Enter.
    return typed > 0 || explicit ? { from: pos - typed, options } : null;
  };

  const hover = hoverTooltip(({ state: { doc } }, position) => {
    const help = helpAt(doc, position);
    if (!help) return null;
    const pos = doc.lineAt(position).from + help.column;
    const end = pos + help.key.length;
    if (position < pos || position > end) return null;
    const dom = document.createElement('p');
    dom.textContent = help.text;
    return { pos, end, above: true, create: () => ({ dom }) };
  });

  // A keyboard cannot hover, so the same words stand under the text.
  const footer = showPanel.of(() => {
    const idle = 'Ctrl+Space suggests keys and values.';
    const dom = document.createElement('p');
    dom.textContent = idle;
    return {
      dom,
      update({ state, selectionSet, docChanged }) {
        if (!selectionSet && !docChanged) return;
        const help = helpAt(state.doc, state.selection.main.head);
        dom.textContent = help ? `${help.key}: ${help.text}` : idle;
      },
    };
  });

  return [yaml(), yamlLanguage.data.of({ autocomplete }), hover, footer];
}

const globals = completeFromList([
  {
    label: 'gangway.functions.execute',
    info: 'Calls a tool as the same person: await gangway.functions.execute(path, args).',
  },
  { label: 'context.user', info: 'The caller’s attributes, such as email and groups.' },
  { label: 'context.agent', info: 'The name of the agent that calls.' },
  { label: 'console.log', info: 'Prints a line that project admins see.' },
]);

export function javascriptWith(names: () => Names): Extension {
  const paths = (): string[] => names().tools.filter((path) => !path.endsWith('*'));
  const autocomplete: CompletionSource = (context) => {
    const path = context.matchBefore(/['"`]\/[\w/-]*/);
    if (path) return { from: path.from + 1, options: paths().map((label) => ({ label })) };
    return context.tokenBefore(['String', 'TemplateString', 'LineComment', 'BlockComment'])
      ? null
      : globals(context);
  };
  return [javascript(), javascriptLanguage.data.of({ autocomplete })];
}
