const tagStart = /<(?=[\s\p{Cf}/]*(?:untrusted|gangway\p{Pd}))/giu;

/** Text that can neither open nor close one of the marks below. */
export function unmarked(text: string): string {
  return text.replace(tagStart, '&lt;');
}

/** What came from outside the conversation. */
export function untrusted(text: string): string {
  return `<untrusted>\n${unmarked(text)}\n</untrusted>`;
}

/** What Gangway itself has to say. */
export function note(text: string): string {
  return `<gangway-note>${unmarked(text)}</gangway-note>`;
}

/** `content` must have been made safe by the functions above. */
export function summaryMark(content: string): string {
  return `<gangway-summary>\n${content}\n</gangway-summary>`;
}
