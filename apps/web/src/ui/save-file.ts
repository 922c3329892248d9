/** Downloads bytes under a name. They get no type, so their address can never open as a page. */
export function saveFile(filename: string, content: BlobPart): void {
  const href = URL.createObjectURL(new Blob([content], { type: 'application/octet-stream' }));
  // The browser replaces what a file's name cannot hold.
  Object.assign(document.createElement('a'), { href, download: filename }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
