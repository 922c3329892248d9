import type { Token } from 'marked';
import remend from 'remend';
import { lex } from './lexer.ts';

/** The end of the text can still change these: an item joins a list across a blank line. */
const openBlocks = 3;

/**
 * Splits a growing Markdown text into blocks. Finished blocks are parsed once and keep their
 * identity, so a delta parses and draws only the end of a long answer.
 */
export class StreamingLexer {
  #finished: Token[] = [];
  #finishedText = '';

  lex(source: string): Token[] {
    const text = source.replace(/\r\n?/g, '\n');
    if (!text.startsWith(this.#finishedText)) [this.#finished, this.#finishedText] = [[], ''];

    for (const block of lex(text.slice(this.#finishedText.length)).slice(0, -openBlocks)) {
      if (!text.startsWith(block.raw, this.#finishedText.length)) break;
      this.#finished.push(block);
      this.#finishedText += block.raw;
    }
    // `remend` closes the emphasis and links that the model has yet to close.
    const rest = remend(text.slice(this.#finishedText.length), {
      linkMode: 'text-only',
      katex: false,
      htmlTags: false,
    });
    return [...this.#finished, ...lex(rest)];
  }
}
