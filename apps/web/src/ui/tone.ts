import { CircleAlert, CircleCheck, Info, TriangleAlert } from 'lucide-react';

export const toneIcons = {
  neutral: Info,
  accent: Info,
  success: CircleCheck,
  warning: TriangleAlert,
  danger: CircleAlert,
};

export type Tone = keyof typeof toneIcons;
