/**
 * What users ask of GitHub's MCP server. A result has that server's fields and default page size,
 * and is filled with the text of its own repository.
 */
import { githubFile, githubGit } from '../upstream/github.ts';

export interface Step {
  tool: string;
  /** The part of the request that calls for this step. Unset where the user left it unsaid. */
  words?: string;
  arguments: object;
  result: string;
}

export interface Task {
  name: string;
  request: string;
  steps: Step[];
  answer: string;
}

const repo = { owner: 'acme', repo: 'shop' };
const web = 'https://github.com/acme/shop';
const time = '2027-01-02T09:30:00Z';
const pageSize = 30;
const logLines = 500;

const commits = githubGit('log', `-${pageSize}`, '-z', '--format=%H%n%B')
  .split('\0', pageSize)
  .map((entry) => {
    const [sha, title, ...body] = entry.split('\n');
    return { sha: sha!, title: title!, body: body.join('\n').trim() };
  });
const { sha } = commits[0]!;

const issues = commits.map(({ title, body }, index) => ({
  number: 980 - index,
  title,
  body,
  state: 'OPEN',
  user: { login: `user${index % 7}` },
  labels: ['bug'],
  comments: index % 5,
  created_at: time,
  updated_at: time,
}));

const checkRuns = ['build', 'lint', 'test', 'docs', 'licenses', 'codeql'].map((name, index) => ({
  id: 58210934400 + index,
  name,
  status: 'completed',
  conclusion: name === 'test' ? 'failure' : 'success',
  html_url: `${web}/actions/runs/20417788123/job/${58210934400 + index}`,
  details_url: `${web}/actions/runs/20417788123/job/${58210934400 + index}`,
  started_at: time,
  completed_at: time,
}));

const log = githubGit('grep', '-ho', '^func Test[A-Za-z0-9_]*', '--', 'pkg')
  .split('\n', logLines / 2)
  .map((line) => line.slice('func '.length))
  .flatMap((test, index) => [
    `=== RUN   ${test}`,
    `--- ${index === logLines / 2 - 5 ? 'FAIL' : 'PASS'}: ${test} (0.0${index % 10}s)`,
  ])
  .map((line, index) => `2027-01-02T09:30:12.${1_000_000 + index * 7919}Z ${line}`)
  .join('\n');

const path = 'docs/error-handling.md';
const file = githubFile(path);
const created = (url: string): string => JSON.stringify({ id: '3718264091', url });

export const tasks: Task[] = [
  {
    name: 'triage',
    request:
      'What are the open bugs in acme/shop? Read the newest one, and comment that we are looking into it.',
    steps: [
      {
        tool: 'list_issues',
        words: 'What are the open bugs in acme/shop?',
        arguments: { ...repo, state: 'OPEN', labels: ['bug'] },
        result: JSON.stringify({ issues, totalCount: 41, pageInfo: { hasNextPage: true } }),
      },
      {
        tool: 'issue_read',
        words: 'Read the newest one',
        arguments: { ...repo, method: 'get', issue_number: 980 },
        result: JSON.stringify({ ...issues[0], html_url: `${web}/issues/980` }),
      },
      {
        tool: 'add_issue_comment',
        words: 'comment that we are looking into it',
        arguments: { ...repo, issue_number: 980, body: 'Thanks. We are looking into it.' },
        result: created(`${web}/issues/980#issuecomment-3718264091`),
      },
    ],
    answer: `These are open, and I have commented on the first.\n${issues.map(({ number, title }) => `- #${number} ${title}`).join('\n')}`,
  },
  {
    name: 'failing build',
    request: 'Why is CI failing on pull request 412 in acme/shop? Look at the logs.',
    steps: [
      {
        tool: 'pull_request_read',
        words: 'Why is CI failing on pull request 412 in acme/shop?',
        arguments: { ...repo, method: 'get_check_runs', pullNumber: 412 },
        result: JSON.stringify({ total_count: checkRuns.length, check_runs: checkRuns }),
      },
      {
        tool: 'get_job_logs',
        words: 'Look at the logs',
        arguments: { ...repo, job_id: checkRuns[2]!.id, return_content: true },
        result: JSON.stringify({ job_id: checkRuns[2]!.id, logs_content: log }),
      },
    ],
    answer: `The job "test" failed, and the others passed. Its log says:\n${/--- FAIL.*/.exec(log)![0]}`,
  },
  {
    name: 'small fix',
    request: `In acme/shop, read ${path}, change its title to "Errors", and open a pull request.`,
    steps: [
      {
        tool: 'get_file_contents',
        words: `read ${path}`,
        arguments: { ...repo, path },
        result: `successfully downloaded text file (SHA: ${sha})\n${file}`,
      },
      {
        tool: 'create_branch',
        arguments: { ...repo, branch: 'errors-title' },
        result: JSON.stringify({ ref: 'refs/heads/errors-title', object: { type: 'commit', sha } }),
      },
      {
        tool: 'create_or_update_file',
        words: 'change its title to "Errors"',
        arguments: {
          ...{ ...repo, path, sha, branch: 'errors-title', message: 'Shorten a title' },
          content: file.replace(/.*/, '# Errors'),
        },
        result: JSON.stringify({
          content: { path, sha, size: file.length, html_url: `${web}/blob/errors-title/${path}` },
          commit: { sha, message: 'Shorten a title', html_url: `${web}/commit/${sha}` },
        }),
      },
      {
        tool: 'create_pull_request',
        words: 'open a pull request',
        arguments: { ...repo, title: 'Shorten a title', head: 'errors-title', base: 'main' },
        result: created(`${web}/pull/981`),
      },
    ],
    answer: `I changed the title on a new branch, and opened ${web}/pull/981.`,
  },
];

/** What the model gives when it is asked for a summary: some hundreds of words. */
export const summary = tasks.map(({ request, answer }) => `${request}\n${answer}`).join('\n\n');
