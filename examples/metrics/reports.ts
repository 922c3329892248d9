import { createHash } from 'node:crypto';
import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import { z } from 'zod';
import { jsonResult } from '../stateless-mcp.ts';

const metrics = `signups logins trials upgrades downgrades cancellations orders refunds invoices
  disputes tickets referrals downloads exports crashes`.split(/\s+/);

const dimensions = {
  country: ['Brazil', 'Germany', 'Japan'],
  plan: ['Free', 'Team', 'Business'],
  device: ['Desktop', 'Phone', 'Tablet'],
  browser: ['Chrome', 'Firefox', 'Safari'],
  channel: ['Search', 'Partner', 'Direct'],
  language: ['English', 'Spanish', 'French'],
  industry: ['Retail', 'Health', 'Finance'],
  currency: ['USD', 'EUR', 'JPY'],
  campaign: ['Spring', 'Launch', 'Webinar'],
  cohort: ['New', 'Returning', 'Dormant'],
};

const inputSchema = z.object({
  days_ago: z.number().int().min(0).default(1).describe('The day to report; 1 is yesterday'),
});

/** 150 reports, which is more tools than a model request holds. Their figures are made up. */
export function reportTools(): McpServer {
  const server = new McpServer({ name: 'metrics', title: 'Metrics', version: '1.0.0' });
  for (const metric of metrics) {
    for (const [dimension, groups] of Object.entries(dimensions)) {
      const report = `${metric} by ${dimension}`;
      const config = {
        description: `Count one day's ${report}.`,
        inputSchema,
        annotations: { readOnlyHint: true },
      };
      server.registerTool(`${metric}_by_${dimension}`, config, ({ days_ago }) => {
        const figures = createHash('sha256').update(`${report} ${days_ago}`).digest();
        const counts = Object.fromEntries(groups.map((group, index) => [group, figures[index]]));
        return jsonResult({ report, days_ago, counts });
      });
    }
  }
  return server;
}
