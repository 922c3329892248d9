import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import { z } from 'zod';
import { jsonResult } from '../stateless-mcp.ts';
import type { Issue } from './sample-data.ts';
import type { TrackerState } from './state.ts';

const id = z.string().describe('An issue id, such as TRK-1');
const reads = { readOnlyHint: true };
const writes = { readOnlyHint: false, destructiveHint: false };

/** The tracker as one account finds it: only that account's issues exist. */
export function trackerTools(state: TrackerState, account: string): McpServer {
  const server = new McpServer({ name: 'tracker', title: 'Tracker', version: '1.0.0' });
  const { data } = state;
  const own = () => data.issues.filter((issue) => issue.assignee === account);
  const find = (issueId: string): Issue => {
    const issue = own().find((candidate) => candidate.id === issueId);
    if (!issue) throw new Error(`${account} has no issue ${issueId}.`);
    return issue;
  };

  server.registerTool(
    'whoami',
    { description: 'Name the account that is signed in.', annotations: reads },
    () => ({ content: [{ type: 'text', text: account }] }),
  );
  server.registerTool(
    'search_issues',
    {
      description: 'Search the issues that are assigned to you.',
      inputSchema: {
        query: z.string().optional().describe('Words in the title'),
        status: z.enum(['open', 'closed']).optional(),
      },
      annotations: reads,
    },
    ({ query = '', status }) => {
      const issues = own()
        .filter((issue) => !status || issue.status === status)
        .filter((issue) => issue.title.toLowerCase().includes(query.toLowerCase()));
      return jsonResult({ account, issues });
    },
  );
  server.registerTool(
    'get_issue',
    { description: 'Read one issue.', inputSchema: { id }, annotations: reads },
    (input) => jsonResult({ issue: find(input.id) }),
  );
  server.registerTool(
    'create_issue',
    {
      description: 'Create an issue that is assigned to you.',
      inputSchema: {
        title: z.string().min(1).max(200),
        priority: z.enum(['high', 'medium', 'low']).default('medium'),
      },
      annotations: writes,
    },
    (input) => {
      const issue: Issue = {
        id: `TRK-${++data.lastIssueNumber}`,
        ...input,
        status: 'open',
        assignee: account,
      };
      data.issues.push(issue);
      state.save();
      return jsonResult({ issue });
    },
  );
  server.registerTool(
    'close_issue',
    { description: 'Mark an issue as done.', inputSchema: { id }, annotations: writes },
    (input) => {
      const issue = find(input.id);
      issue.status = 'closed';
      state.save();
      return jsonResult({ issue });
    },
  );
  server.registerTool(
    'delete_issue',
    {
      description: 'Delete an issue for good.',
      inputSchema: { id },
      annotations: { readOnlyHint: false, destructiveHint: true },
    },
    (input) => {
      const issue = find(input.id);
      data.issues = data.issues.filter((other) => other !== issue);
      state.save();
      return jsonResult({ deleted: issue });
    },
  );
  return server;
}
