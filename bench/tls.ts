import { execFileSync } from 'node:child_process';
import { mkdtempDisposableSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { plainWays } from './call-ways.ts';
import { compareCalls } from './calls.ts';
import { compareChats } from './chat.ts';
import type { Benchmark } from './report.ts';
import { legacyRevision } from './upstream/workload.ts';

const selfSigned = `req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout - -days 1
  -subj /CN=bench -addext subjectAltName=IP:127.0.0.1`;

/** TLS to the model and the MCP server. Towards users, a proxy in front ends it. */
export const tlsBenchmark: Benchmark = async (pace, cleanup) => {
  const pem = join(
    cleanup.use(mkdtempDisposableSync(join(tmpdir(), 'gangway-bench-'))).path,
    'tls.pem',
  );
  writeFileSync(pem, execFileSync('openssl', selfSigned.split(/\s+/), { stdio: 'pipe' }));
  process.env.NODE_EXTRA_CA_CERTS = pem;
  cleanup.defer(() => void delete process.env.NODE_EXTRA_CA_CERTS);
  return [
    ...(await compareChats('openai_compatible', pace, pem)),
    ...(await compareCalls(
      { revision: legacyRevision, ways: { events: plainWays }, pem, note: 'TLS' },
      pace,
    )),
  ];
};
