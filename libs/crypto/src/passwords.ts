import { randomBytes, scrypt, timingSafeEqual } from 'node:crypto';

interface Cost {
  N: number;
  r: number;
  p: number;
}

/** One of OWASP's equally strong scrypt settings; this one needs 32 MiB. */
const cost: Cost = { N: 2 ** 15, r: 8, p: 3 };

function stretch(password: string, salt: Buffer, { N, r, p }: Cost): Promise<Buffer> {
  return new Promise((resolve, reject) => {
    const options = { N, r, p, maxmem: 256 * N * r };
    scrypt(password.normalize('NFKC'), salt, 32, options, (error, key) =>
      error ? reject(error) : resolve(key),
    );
  });
}

/** The result carries its own cost, so the cost can rise without breaking stored hashes. */
export async function hashPassword(password: string): Promise<string> {
  const salt = randomBytes(16);
  const key = await stretch(password, salt, cost);
  const encoded = [salt, key].map((bytes) => bytes.toString('base64url'));
  return ['scrypt', cost.N, cost.r, cost.p, ...encoded].join('$');
}

/** With no stored hash it does the same work, so that timing does not reveal who has an account. */
export async function verifyPassword(password: string, stored?: string | null): Promise<boolean> {
  if (!stored) return hashPassword(password).then(() => false);
  const [, N, r, p, salt = '', key = ''] = stored.split('$');
  const storedCost = { N: Number(N), r: Number(r), p: Number(p) };
  const actual = await stretch(password, Buffer.from(salt, 'base64url'), storedCost);
  return timingSafeEqual(actual, Buffer.from(key, 'base64url'));
}
