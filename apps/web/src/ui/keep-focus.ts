/** After the focused control has been removed, puts the keyboard's place in the page's content. */
export function keepFocus(): void {
  if (document.activeElement === document.body) document.getElementById('content')?.focus();
}
