/** A character that is invisible, reorders text or passes for a space. Tabs and line ends show. */
export const hiddenCharacter =
  /((?![\t\n ]|\r\n)[\p{Cc}\p{Cf}\p{Cs}\p{Z}\p{Default_Ignorable_Code_Point}])/gu;

/**
 * Text for a person to approve. Characters that are invisible or that reorder text are written as
 * escapes, so that what is read is what is sent.
 */
export function exactText(text: string): string {
  return text.replace(hiddenCharacter, (hidden) =>
    hidden
      .split('')
      .map((unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`)
      .join(''),
  );
}

export function exactJson(value: unknown): string {
  return exactText(JSON.stringify(value ?? {}, null, 2));
}
