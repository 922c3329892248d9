import type { ReactNode } from 'react';
import { hostOf, localClientHost } from '#contracts';
import { Alert, CodeBlock, Tabs } from '../../ui/index.ts';

const json = (value: object): string => JSON.stringify(value, null, 2);

/** How to add a server to each of the common clients. None holds a secret. */
export function ClientSetup({ name, url }: { name: string; url: string }): ReactNode {
  const tab = (label: string, steps: string, more: ReactNode) => ({
    value: label.replaceAll(' ', '-'),
    label,
    content: (
      <div className="stack">
        <p className="muted">{steps}</p>
        {more}
      </div>
    ),
  });
  return (
    <Tabs
      label="MCP clients"
      tabs={[
        tab(
          'Claude Code',
          'Run this. Then type /mcp in Claude Code, and sign in.',
          <CodeBlock label="Command" code={`claude mcp add --transport http ${name} ${url}`} />,
        ),
        tab(
          'Claude',
          'In Claude’s settings, open Connectors and add a custom connector with the URL above.',
          hostOf(new URL(url)) === localClientHost && (
            <>
              <Alert tone="warning">
                Claude’s servers cannot reach this computer. Use this in Claude Desktop instead.
              </Alert>
              <CodeBlock
                label="claude_desktop_config.json"
                code={json({
                  mcpServers: { [name]: { command: 'npx', args: ['-y', 'mcp-remote', url] } },
                })}
              />
            </>
          ),
        ),
        tab(
          'Cursor',
          'Add this, and sign in from Cursor’s MCP settings.',
          <CodeBlock label="~/.cursor/mcp.json" code={json({ mcpServers: { [name]: { url } } })} />,
        ),
        tab(
          'VS Code',
          'Add this, and start the server. VS Code asks you to sign in.',
          <CodeBlock
            label=".vscode/mcp.json"
            code={json({ servers: { [name]: { type: 'http', url } } })}
          />,
        ),
      ]}
    />
  );
}
