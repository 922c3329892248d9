import { usePreference } from '../ui/use-preference.ts';

/** `light`, `dark`, or empty for the system's. */
export function useColorScheme(): [string, (scheme: string) => void] {
  return usePreference('color-scheme');
}

export function applyColorScheme(scheme: string): void {
  document.documentElement.dataset.theme = scheme;
}
