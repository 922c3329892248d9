import { ContentConversion } from '#control-plane/platform/keys/content-conversion';
import { KeyRotation, type KeyStatus } from '#control-plane/platform/keys/key-rotation';
import { SigningKeys } from '#control-plane/identity/runtime-tokens/signing-keys';
import { withControlPlane } from '../servers/operator.ts';

export interface KeyOptions {
  config?: string;
  json?: boolean;
}

const advice: Record<KeyStatus['state'], string> = {
  primary: 'first in the ring',
  in_use: 'still in use: keep it',
  unused: 'unused: it can be taken out of GANGWAY_MASTER_KEY',
};

function describe(keys: KeyStatus[]): string {
  return keys
    .map(
      ({ name, secrets, state }, index) =>
        `Key ${index + 1} (${name}) seals ${secrets} values; ${advice[state]}.`,
    )
    .join('\n');
}

export async function showKeys(options: KeyOptions): Promise<void> {
  const { keys, converting } = await withControlPlane(options, async (app) => ({
    keys: await app.get(KeyRotation).status(),
    converting: (await app.get(ContentConversion).unfinished()).map(({ name }) => name),
  }));
  console.log(options.json ? JSON.stringify({ keys, converting }) : describe(keys));
  if (converting.length)
    console.error(`What 0.1.0 stored in clear is still being sealed, in ${converting.join(', ')}.`);
}

export async function rotateMasterKey(options: KeyOptions): Promise<void> {
  const { resealed, damaged, keys } = await withControlPlane(options, async (app) => {
    const rotation = app.get(KeyRotation);
    const outcome = await rotation.rotate((done, total) =>
      console.error(`Re-sealed ${done} of ${total}.`),
    );
    return { ...outcome, keys: await rotation.status() };
  });
  console.log(options.json ? JSON.stringify({ resealed, damaged, keys }) : describe(keys));
  for (const value of damaged) console.error(`This value does not open: ${value}.`);
  if (keys.length === 1) {
    console.error(
      'There is one key. To replace it, put a new one (`openssl rand -base64 32`) and a comma before ' +
        'it in GANGWAY_MASTER_KEY, restart the control planes, and run this again.',
    );
  }
  if (keys.some(({ state }) => state === 'in_use')) {
    console.error(
      'An older key is still in use. Keep it, replace or delete any secret named above, and run this again.',
    );
    process.exitCode = 1;
  }
}

export async function rotateSigningKey(options: KeyOptions): Promise<void> {
  await withControlPlane(options, (app) => app.get(SigningKeys).rotate());
  const message =
    'A new signing key is published. It takes over once runtimes have had time to learn of it.';
  console.log(options.json ? JSON.stringify({ published: true }) : message);
}
