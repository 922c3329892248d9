import { GangwayError } from '#contracts';
import { RuntimeCredentialIssuer } from '#control-plane/surfaces/operator/runtime-credential-issuer';
import { withControlPlane } from '../servers/operator.ts';
import type { OperatorOptions } from './organisations.ts';

function withIssuer<Result>(
  options: OperatorOptions,
  work: (issuer: RuntimeCredentialIssuer) => Promise<Result>,
): Promise<Result> {
  return withControlPlane(options, (app) => work(app.get(RuntimeCredentialIssuer)));
}

function printSecret(name: string, secret: string, { json }: OperatorOptions): void {
  const advice = `Start the runtimes of "${name}" with this secret, which is shown only now:`;
  console.log(
    json ? JSON.stringify({ name, secret }) : `${advice}\n\n  GANGWAY_RUNTIME_TOKEN=${secret}\n`,
  );
}

export async function createCredential(
  name: string,
  options: OperatorOptions & { org?: string[]; all?: boolean },
): Promise<void> {
  if (!options.org && !options.all) {
    throw new GangwayError(
      'invalid_request',
      'Say whom it serves: --org SLUG..., or --all for every organisation.',
    );
  }
  printSecret(
    name,
    await withIssuer(options, (issuer) => issuer.create(name, options.org)),
    options,
  );
}

export async function rotateCredential(
  name: string,
  options: OperatorOptions & { grace: string },
): Promise<void> {
  printSecret(
    name,
    await withIssuer(options, (issuer) => issuer.rotate(name, Number(options.grace))),
    options,
  );
  if (!options.json) console.log(`The earlier secret stops working in ${options.grace} minutes.`);
}

export async function revokeCredential(name: string, options: OperatorOptions): Promise<void> {
  await withIssuer(options, (issuer) => issuer.revoke(name));
  console.log(options.json ? JSON.stringify({ name, revoked: true }) : `Revoked "${name}".`);
}

export async function listCredentials(options: OperatorOptions): Promise<void> {
  const credentials = await withIssuer(options, (issuer) => issuer.list());
  if (options.json) return console.log(JSON.stringify(credentials));
  if (!credentials.length) console.log('There are no runtime credentials.');
  for (const { name, organisations, earlierSecretsEndAt } of credentials) {
    const served = organisations
      ? organisations.join(', ') || 'no organisation'
      : 'every organisation';
    const rotation = earlierSecretsEndAt
      ? `; an earlier secret works until ${earlierSecretsEndAt.toUTCString()}`
      : '';
    console.log(`${name}: serves ${served}${rotation}`);
  }
}
