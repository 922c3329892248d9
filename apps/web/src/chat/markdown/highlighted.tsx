import { common, createLowlight } from 'lowlight';
import { useDeferredValue, useMemo, type ReactNode } from 'react';
import './highlighted.css';

const lowlight = createLowlight(common);
/** Some grammars are slow on long text, and would hold up the page. */
const mostCharacters = 20_000;

type Node = ReturnType<typeof lowlight.highlight>['children'][number];

function draw(node: Node, index: number): ReactNode {
  if (node.type !== 'element') return 'value' in node ? node.value : null;
  return (
    <span key={index} className={(node.properties.className as string[]).join(' ')}>
      {node.children.map(draw)}
    </span>
  );
}

export default function Highlighted(props: { code: string; language: string }): ReactNode {
  const { language } = props;
  const code = useDeferredValue(props.code);
  return useMemo(() => {
    if (code.length > mostCharacters || !lowlight.registered(language)) return code;
    return lowlight.highlight(language, code).children.map(draw);
  }, [code, language]);
}
