import { MessageCircleQuestion } from 'lucide-react';
import { lazy } from 'react';
import type { QuestionRequest } from '#contracts';
import type { CardKind } from './card-kind.ts';

export const questionCard: CardKind<QuestionRequest> = {
  icon: MessageCircleQuestion,
  tone: 'accent',
  title: ({ displayName }) => `${displayName} has a question`,
  accepted: ({ displayName }) => `You answered ${displayName}`,
  subject: ({ displayName }) => `Question from ${displayName}`,
  Body: lazy(() => import('./question-body.tsx')),
};
