import { randomUUID } from 'node:crypto';
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { bearer, readReply, sendJson, succeeded } from '../../harness/http.ts';
import { startOutsideServer } from '../outside-server.ts';
import { cachedFolder, type Party, run } from '../programs.ts';

const version = '26.5.6';

/** Its makers' distribution on Maven Central. It needs Maven and Java 17 or later. */
const keycloak = cachedFolder('keycloak', version, (folder) => {
  const artifact = `-Dartifact=org.keycloak:keycloak-quarkus-dist:${version}:tar.gz`;
  run('mvn', ['--batch-mode', 'dependency:copy', artifact, `-DoutputDirectory=${folder}`]);
  const archive = join(folder, `keycloak-quarkus-dist-${version}.tar.gz`);
  run('tar', ['-xzf', archive, '-C', folder, '--strip-components', '1']);
  rmSync(archive);
});

export const party: Party = { install: keycloak.install };

/** Keycloak with one realm, in memory. */
export async function startKeycloak(realm: { realm: string; [key: string]: unknown }) {
  const admin = { username: 'admin', password: randomUUID() };
  const { url, close } = await startOutsideServer(keycloak.path('bin/kc.sh'), (port) => ({
    args: ['start-dev', '--db=dev-mem', '--http-host=127.0.0.1', `--http-port=${port}`],
    env: {
      PATH: process.env.PATH!,
      KC_BOOTSTRAP_ADMIN_USERNAME: admin.username,
      KC_BOOTSTRAP_ADMIN_PASSWORD: admin.password,
      JAVA_OPTS_APPEND: '-XX:TieredStopAtLevel=1',
    },
    readyPath: '/realms/master',
  }));
  const { origin } = new URL(url);
  try {
    const body = new URLSearchParams({ ...admin, grant_type: 'password', client_id: 'admin-cli' });
    const tokens = `${origin}/realms/master/protocol/openid-connect/token`;
    const { access_token } = succeeded(await readReply(fetch(tokens, { method: 'POST', body })));
    const headers = bearer(access_token);
    succeeded(await readReply(sendJson('POST', `${origin}/admin/realms`, realm, { headers })));
  } catch (error) {
    await close();
    throw error;
  }
  return { issuer: `${origin}/realms/${realm.realm}`, close };
}
