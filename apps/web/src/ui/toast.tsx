import { X } from 'lucide-react';
import { useSyncExternalStore, type ReactNode } from 'react';
import { IconButton } from './button.tsx';
import { toneIcons, type Tone } from './tone.ts';

interface Toast {
  message: string;
  tone: Tone;
}

const mostAtOnce = 3;
const lifeMs = 5000;
const changes = new EventTarget();
let toasts: Toast[] = [];

function show(next: Toast[]): void {
  toasts = next.slice(-mostAtOnce);
  changes.dispatchEvent(new Event('change'));
}

function subscribe(listener: () => void): () => void {
  changes.addEventListener('change', listener);
  return () => changes.removeEventListener('change', listener);
}

function dismiss(gone: Toast): void {
  show(toasts.filter((shown) => shown !== gone));
}

/** Good news goes away by itself. A warning or an error stays until it is dismissed. */
export function toast(message: string, tone: Tone = 'success'): void {
  const added = { message, tone };
  show([...toasts.filter((shown) => shown.message !== message), added]);
  if (tone !== 'danger' && tone !== 'warning') setTimeout(() => dismiss(added), lifeMs);
}

export function toastError(error: Error): void {
  toast(error.message, 'danger');
}

export function Toasts(): ReactNode {
  return (
    <div className="toasts" aria-live="polite">
      {useSyncExternalStore(subscribe, () => toasts).map((shown) => {
        const Icon = toneIcons[shown.tone];
        return (
          <div key={shown.message} className="toast" data-tone={shown.tone}>
            <Icon />
            <p className="grow">{shown.message}</p>
            <IconButton size="small" label="Dismiss" icon={X} onClick={() => dismiss(shown)} />
          </div>
        );
      })}
    </div>
  );
}
