/** Foreign text as PostgreSQL takes it, in `text` and in `json`: no NUL and no lone surrogate. */
export function storable(text: string): string {
  return text.replaceAll('\0', '\uFFFD').toWellFormed();
}
