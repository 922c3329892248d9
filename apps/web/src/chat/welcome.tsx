import { ArrowUpRight } from 'lucide-react';
import type { ReactNode } from 'react';
import type { SuggestedPrompt } from '#contracts';
import type { Agent } from '../runtime/use-agents.ts';

interface WelcomeProps {
  agent?: Agent;
  prompts: SuggestedPrompt[];
  onPick(prompt: string, agent?: string): void;
}

export function Welcome({ agent, prompts, onPick }: WelcomeProps): ReactNode {
  return (
    <div className="welcome">
      <h1>What can I help with?</h1>
      <p className="muted">
        {agent?.description ?? 'I can use your connected tools, with your own access.'}
      </p>
      {prompts.length > 0 && (
        <ul className="plain-list suggestions" aria-label="Suggested prompts">
          {prompts.map(({ prompt, agent }, index) => (
            <li key={index}>
              <button type="button" onClick={() => onPick(prompt, agent)}>
                <span className="grow">{prompt}</span>
                <ArrowUpRight />
              </button>
            </li>
          ))}
        </ul>
      )}
    </div>
  );
}
