import type { Issue } from '../tracker/sample-data.ts';

interface Report {
  report: string;
  days_ago: number;
  counts: Record<string, number>;
}

type Data =
  | Report
  | { account: string; issues: Issue[] }
  | { issue: Issue }
  | { deleted: Issue }
  | { workload: Record<string, number> };

/** Words the results of one step's calls as Markdown. */
export function answerFrom(results: string[]): string {
  // What follows a result, such as an approver's remark, is no part of it.
  const texts = results.map((result) =>
    result.replace(/<untrusted>\n?(.*?)\n?<\/untrusted>.*/s, '$1'),
  );
  const failures = texts.filter((text) => text.startsWith('Error: '));
  const [first, ...others] = texts.filter((text) => !failures.includes(text));
  const reason = failures[0]?.slice('Error: '.length);
  if (first === undefined) return `That did not go through:\n\n> ${reason}`;
  if (!first.startsWith('{')) return first;

  const answer = describe(
    JSON.parse(first),
    others.map((text) => JSON.parse(text)),
  );
  if (!reason) return answer;
  return `${answer}\n\n${failures.length} of my ${results.length} calls gave no result:\n\n> ${reason}`;
}

function describe(data: Data, moreReports: Report[]): string {
  if ('report' in data) {
    const rows = [data, ...moreReports].map((day) => [day.days_ago, ...Object.values(day.counts)]);
    return `Here are the ${data.report}:\n\n${table(['Days ago', ...Object.keys(data.counts)], rows)}`;
  }
  if ('issues' in data) {
    const { account, issues } = data;
    if (issues.length === 0) return `Tracker has no such issues for \`${account}\`.`;
    const count = issues.length === 1 ? '1 issue' : `${issues.length} issues`;
    return `Tracker has ${count} for \`${account}\`:\n\n${issueTable(issues)}`;
  }
  if ('issue' in data)
    return `Here is ${data.issue.id} as it stands:\n\n${issueTable([data.issue])}`;
  if ('deleted' in data) return `I deleted ${data.deleted.id}, “${data.deleted.title}”.`;
  if ('workload' in data) {
    return `Your open issues:\n\n${table(['Priority', 'Issues'], Object.entries(data.workload))}`;
  }
  return 'Done.';
}

function issueTable(issues: Issue[]): string {
  const rows = issues.map(({ id, title, priority, status }) => [id, title, priority, status]);
  return table(['Issue', 'Title', 'Priority', 'Status'], rows);
}

function table(head: string[], rows: unknown[][]): string {
  const cell = (value: unknown) =>
    String(value)
      .replace(/\s+/g, ' ')
      .replace(/[\\|*_`[<]/g, '\\$&');
  return [head, head.map(() => '---'), ...rows]
    .map((row) => `| ${row.map(cell).join(' | ')} |`)
    .join('\n');
}
