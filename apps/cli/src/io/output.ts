export interface JsonOption {
  json?: boolean;
}

/** Names and messages come from servers and files, which must not be able to drive a terminal. */
export function printable(text: string): string {
  return text.replace(/(?![\n\t])[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu, '\ufffd');
}

/** Prints a command's result: as one JSON value, or as lines for a person. */
export function report({ json }: JsonOption, result: object, lines: string[]): void {
  console.log(json ? JSON.stringify(result) : printable(lines.join('\n')));
}

export function plural(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? '' : 's'}`;
}
