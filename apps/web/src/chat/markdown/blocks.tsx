import { Image } from 'lucide-react';
import type { MarkedToken, Token } from 'marked';
import { lazy, memo, Suspense, useMemo, useState, type ReactNode } from 'react';
import { CrashBoundary } from '../../shell/crash-boundary.tsx';
import { CodeBlock } from '../../ui/index.ts';
import { webUrl } from '../../ui/web-url.ts';
import { lex, type MathsToken } from './lexer.ts';
import {
  decodeEntities,
  escapedText,
  hasExtraCells,
  isMeantAsMarkup,
  numberOf,
} from './literals.ts';
import { StreamingLexer } from './streaming-lexer.ts';
import { Table } from './table.tsx';

const Highlighted = lazy(() => import('./highlighted.tsx'));
const Maths = lazy(() => import('./maths.tsx'));

/**
 * Markdown as React elements. No HTML is ever parsed and no image is loaded: a model can be talked
 * into putting private data in an image's URL.
 */
export default function Blocks({
  text,
  streaming,
}: {
  text: string;
  streaming: boolean;
}): ReactNode {
  const [lexer] = useState(() => new StreamingLexer());
  return useMemo(() => draw(streaming ? lexer.lex(text) : lex(text)), [lexer, text, streaming]);
}

function draw(tokens: Token[]): ReactNode {
  return tokens.map((token, index) => (
    <Node key={index} token={token as NodeProps['token']} before={tokens[index - 1]} />
  ));
}

interface NodeProps {
  token: MarkedToken | MathsToken;
  before?: Token;
}

const Node = memo(function Node({ token, before }: NodeProps): ReactNode {
  switch (token.type) {
    case 'paragraph':
      return <p>{draw(token.tokens)}</p>;
    case 'heading':
      // Each message sits under a heading of level 2.
      return token.depth <= 2 ? (
        <h3>{draw(token.tokens)}</h3>
      ) : (
        <h3 className="minor">{draw(token.tokens)}</h3>
      );
    case 'list': {
      const items = token.items.map((item, index) => (
        <li key={index} data-task={item.task} value={numberOf(item, token)}>
          {draw(item.tokens)}
        </li>
      ));
      if (!token.ordered) return <ul>{items}</ul>;
      // The numbers stand in the padding, and would be cut off at the edge of a phone.
      const digits = String(Number.parseInt(token.items.at(-1)!.raw) + items.length).length;
      return (
        <ol start={Number(token.start)} style={{ paddingInlineStart: `${digits + 1.5}ch` }}>
          {items}
        </ol>
      );
    }
    case 'checkbox':
      return <input type="checkbox" aria-label="Done" checked={token.checked} disabled />;
    case 'blockquote':
      return <blockquote>{draw(token.tokens)}</blockquote>;
    case 'code':
      return (
        <CodeBlock label={token.lang || 'Code'} code={token.text}>
          {token.lang && (
            <Enhanced plain={token.text}>
              <Highlighted code={token.text} language={token.lang.split(/\s/)[0]!} />
            </Enhanced>
          )}
        </CodeBlock>
      );
    case 'maths':
      return (
        <Enhanced plain={token.raw}>
          <Maths {...token} />
        </Enhanced>
      );
    case 'table':
      if (hasExtraCells(token)) return <p className="as-typed">{token.raw.trim()}</p>;
      return <Table table={token} draw={draw} />;
    case 'hr':
      return <hr />;
    case 'br':
      return <br />;
    case 'strong':
    case 'em':
    case 'del': {
      if (isMeantAsMarkup(token, before)) return <token.type>{draw(token.tokens)}</token.type>;
      const marks = token.raw.slice(0, token.type === 'strong' ? 2 : 1);
      return (
        <>
          {marks}
          {draw(token.tokens)}
          {marks}
        </>
      );
    }
    case 'codespan':
      return <code>{token.text}</code>;
    case 'link':
      return <Link {...token}>{draw(token.tokens)}</Link>;
    case 'image':
      return (
        <Link {...token}>
          <Image /> {token.text || 'Image'}
        </Link>
      );
    case 'html':
      if (/^<br *\/?>$/i.test(token.text)) return <br />;
      return token.block ? <p className="as-typed">{token.text.trim()}</p> : token.text;
    case 'text':
      return token.tokens ? draw(token.tokens) : decodeEntities(token.text);
    case 'escape':
      return escapedText(token);
    case 'space':
    case 'def':
    case 'list_item':
      return null;
  }
});

/** Shows the plain text while its children download, and if they fail. */
function Enhanced({ plain, children }: { plain: string; children: ReactNode }): ReactNode {
  return (
    <CrashBoundary fallback={<>{plain}</>}>
      <Suspense fallback={plain}>{children}</Suspense>
    </CrashBoundary>
  );
}

interface LinkProps {
  href: string;
  title?: string | null;
  raw: string;
  children: ReactNode;
}

/** What leads to no web address, such as `rows[i](x)`, is shown as it was written. */
function Link({ href, title, raw, children }: LinkProps): ReactNode {
  const url = href.startsWith('mailto:') ? href : webUrl(decodeEntities(href))?.href;
  if (!url) return raw;
  return (
    <a
      href={url}
      title={title ? `${url}\n${title}` : url}
      target="_blank"
      rel="noopener noreferrer"
    >
      {children}
    </a>
  );
}
