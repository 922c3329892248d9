import { Image } from 'lucide-react';
import { Lexer, type MarkedToken, type Token, type Tokens } from 'marked';
import { memo, useMemo, useState, type ReactNode } from 'react';
import { CodeBlock } from '../../ui/index.ts';
import { webUrl } from '../../ui/web-url.ts';
import { StreamingLexer } from './streaming-lexer.ts';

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
  return useMemo(
    () => draw(streaming ? lexer.lex(text) : Lexer.lex(text)),
    [lexer, text, streaming],
  );
}

function draw(tokens: Token[]): ReactNode {
  return tokens.map((token, index) => <Node key={index} token={token as MarkedToken} />);
}

const Node = memo(function Node({ token }: { token: MarkedToken }): ReactNode {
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
    case 'list':
      return token.ordered ? (
        <ol start={Number(token.start)}>{draw(token.items)}</ol>
      ) : (
        <ul>{draw(token.items)}</ul>
      );
    case 'list_item':
      return <li data-task={token.task}>{draw(token.tokens)}</li>;
    case 'checkbox':
      return <input type="checkbox" aria-label="Done" checked={token.checked} disabled />;
    case 'blockquote':
      return <blockquote>{draw(token.tokens)}</blockquote>;
    case 'code':
      return <CodeBlock label={token.lang || 'Code'} code={token.text} />;
    case 'table':
      return <Table table={token} />;
    case 'hr':
      return <hr />;
    case 'br':
      return <br />;
    case 'strong':
      return <strong>{draw(token.tokens)}</strong>;
    case 'em':
      return <em>{draw(token.tokens)}</em>;
    case 'del':
      return <del>{draw(token.tokens)}</del>;
    case 'codespan':
      return <code>{token.text}</code>;
    case 'link':
      return <Link href={token.href}>{draw(token.tokens)}</Link>;
    case 'image':
      return (
        <Link href={token.href}>
          <Image /> {token.text || 'Image'}
        </Link>
      );
    case 'html':
      return token.block ? <p className="as-typed">{token.text.trim()}</p> : token.text;
    case 'text':
      return token.tokens ? draw(token.tokens) : decodeEntities(token.text);
    case 'escape':
      return token.text;
    case 'space':
    case 'def':
      return null;
  }
});

function Link({ href, children }: { href: string; children: ReactNode }): ReactNode {
  const url = href.startsWith('mailto:') ? href : webUrl(decodeEntities(href))?.href;
  if (!url) return children;
  return (
    <a href={url} title={url} target="_blank" rel="noopener noreferrer">
      {children}
    </a>
  );
}

function Table({ table }: { table: Tokens.Table }): ReactNode {
  return (
    <div className="table-scroll" role="group" aria-label="Table" tabIndex={0}>
      <table className="table">
        <thead>
          <Row cells={table.header} />
        </thead>
        <tbody>
          {table.rows.map((cells, index) => (
            <Row key={index} cells={cells} />
          ))}
        </tbody>
      </table>
    </div>
  );
}

function Row({ cells }: { cells: Tokens.TableCell[] }): ReactNode {
  return (
    <tr>
      {cells.map(({ header, align, tokens }, index) => {
        const Cell = header ? 'th' : 'td';
        return (
          <Cell key={index} style={{ textAlign: align ?? undefined }}>
            {draw(tokens)}
          </Cell>
        );
      })}
    </tr>
  );
}

/** The lexer leaves `&amp;` and the like for an HTML parser, which is given nothing else. */
function decodeEntities(text: string): string {
  return text.replace(
    /&#?\w+;/g,
    (entity) => new DOMParser().parseFromString(`<p>${entity}`, 'text/html').body.textContent,
  );
}
