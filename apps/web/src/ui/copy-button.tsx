import { Check, Copy } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { IconButton } from './button.tsx';
import { toast } from './toast.tsx';

export function CopyButton({ text, label = 'Copy' }: { text: string; label?: string }): ReactNode {
  const [copied, setCopied] = useState(false);

  async function copy(): Promise<void> {
    try {
      await navigator.clipboard.writeText(text);
      setCopied(true);
      setTimeout(() => setCopied(false), 1500);
    } catch {
      toast('The browser did not allow copying. Select the text and copy it by hand.', 'danger');
    }
  }

  return (
    <IconButton
      size="small"
      label={copied ? 'Copied' : label}
      icon={copied ? Check : Copy}
      onClick={copy}
    />
  );
}
