import { Bot, ChevronDown } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button, Menu, MenuChoices } from '../ui/index.ts';
import type { Agent } from '../runtime/use-agents.ts';

export function AgentMenu({
  agents,
  agent,
  onChange,
}: {
  agents: Agent[];
  agent: Agent;
  onChange(name: string): void;
}): ReactNode {
  return (
    <Menu
      align="start"
      trigger={
        <Button
          className="agent-button"
          variant="ghost"
          size="small"
          icon={Bot}
          aria-label={`Agent: ${agent.displayName}`}
        >
          <span className="truncate">{agent.displayName}</span>
          <ChevronDown />
        </Button>
      }
    >
      <MenuChoices
        label="Agent"
        value={agent.name}
        options={agents.map(({ name, displayName, description }) => ({
          value: name,
          label: displayName,
          description,
        }))}
        onChange={onChange}
      />
    </Menu>
  );
}
