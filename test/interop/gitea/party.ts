import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { readReply, sendJson, succeeded } from '../../harness/http.ts';
import { startOutsideServer } from '../outside-server.ts';
import { type Party, programs } from '../programs.ts';

const gitea = programs('gitea', { conda: ['gitea=1.25.5'] });

export const party: Party = gitea;

export const password = 'correct horse battery';
export const tokenSeconds = 20;

const config = ['--config', 'app.ini'];
const settings = (port: number) => `
I_AM_BEING_UNSAFE_RUNNING_AS_ROOT = true
[server]
HTTP_ADDR = 127.0.0.1
HTTP_PORT = ${port}
ROOT_URL = http://127.0.0.1:${port}/
DISABLE_SSH = true
[database]
DB_TYPE = sqlite3
[security]
INSTALL_LOCK = true
[oauth2]
ACCESS_TOKEN_EXPIRATION_TIME = ${tokenSeconds}
INVALIDATE_REFRESH_TOKENS = true
[cron.update_checker]
ENABLED = false
`;

/** Gitea on SQLite. */
export async function startGitea() {
  const server = await startOutsideServer(gitea.path('bin/gitea'), (port, home) => ({
    args: ['web', ...config],
    files: { 'app.ini': settings(port) },
    env: { PATH: `${gitea.path('bin')}:/usr/bin:/bin`, GITEA_WORK_DIR: home },
    readyPath: '/api/healthz',
  }));
  const { origin } = new URL(server.url);
  return {
    origin,
    logs: server.logs,
    close: server.close,
    async addPeople(...people: string[]) {
      for (const name of people) {
        const who = ['--username', name, '--email', `${name}@example.com`, '--password', password];
        const args = ['admin', 'user', 'create', ...who, '--must-change-password=false', ...config];
        await promisify(execFile)(gitea.path('bin/gitea'), args, server.options);
      }
    },
    /** Straight to Gitea, with a person's password. */
    async as(name: string, method: string, path: string, body?: object) {
      const headers = { authorization: `Basic ${btoa(`${name}:${password}`)}` };
      return succeeded(
        await readReply(sendJson(method, `${origin}/api/v1${path}`, body, { headers })),
      );
    },
  };
}
