import type { ReactNode } from 'react';
import type { CardControls } from '#client/react';
import type { CardAnswer } from '#contracts';
import { Button } from '../../ui/index.ts';

const variants = { accept: 'primary', decline: 'secondary', dismiss: 'ghost' } as const;

interface AnswerButtonProps {
  action: CardAnswer['action'];
  controls: CardControls;
  label?: string;
}

export function AnswerButton({
  action,
  controls,
  label = 'Not now',
}: AnswerButtonProps): ReactNode {
  return (
    <Button
      variant={variants[action]}
      loading={controls.answering === action}
      onClick={() => controls.answer({ action })}
    >
      {label}
    </Button>
  );
}
