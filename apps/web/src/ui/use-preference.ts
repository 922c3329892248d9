import { useSyncExternalStore } from 'react';

const changes = new EventTarget();

function subscribe(listener: () => void): () => void {
  changes.addEventListener('change', listener);
  return () => changes.removeEventListener('change', listener);
}

/**
 * A choice that this browser remembers. A tab keeps the value that it first saw, so that picking
 * another project in one tab never changes what a form in another tab saves to.
 */
export function usePreference(name: string): [string, (value: string) => void] {
  const key = `gangway:${name}`;
  const value = useSyncExternalStore(subscribe, () => {
    if (sessionStorage.getItem(key) === null)
      sessionStorage.setItem(key, localStorage.getItem(key) ?? '');
    return sessionStorage.getItem(key) ?? '';
  });
  return [value, (next) => setPreference(name, next)];
}

export function setPreference(name: string, value: string): void {
  for (const storage of [sessionStorage, localStorage]) storage.setItem(`gangway:${name}`, value);
  changes.dispatchEvent(new Event('change'));
}
