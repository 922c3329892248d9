import { GangwayError } from '#contracts';

const codeOf = (error: unknown): unknown =>
  error instanceof Error && 'code' in error ? error.code : undefined;

export const isUniqueViolation = (error: unknown): boolean => codeOf(error) === '23505';
export const isDeadlock = (error: unknown): boolean => codeOf(error) === '40P01';
export const isLockTimeout = (error: unknown): boolean => codeOf(error) === '55P03';

const nameTheAuthority =
  "Unlike psql, Gangway checks the server's certificate under sslmode=require too. If a private " +
  'authority signed it, add sslrootcert=/path/to/ca.pem to GANGWAY_DATABASE_URL.';

const remedies: Record<string, string> = {
  UNABLE_TO_VERIFY_LEAF_SIGNATURE: nameTheAuthority,
  UNABLE_TO_GET_ISSUER_CERT: nameTheAuthority,
  UNABLE_TO_GET_ISSUER_CERT_LOCALLY: nameTheAuthority,
  SELF_SIGNED_CERT_IN_CHAIN: nameTheAuthority,
  DEPTH_ZERO_SELF_SIGNED_CERT: nameTheAuthority,
  ERR_TLS_CERT_ALTNAME_INVALID:
    'Use a host name that the certificate has. To check only who signed it, put ' +
    'sslmode=verify-ca&uselibpqcompat=true beside sslrootcert in GANGWAY_DATABASE_URL.',
};

export function cannotOpen(cause: Error): GangwayError {
  const remedy = remedies[String(codeOf(cause))] ?? 'Check GANGWAY_DATABASE_URL.';
  const message = `Cannot open the database: ${cause.message}. ${remedy}`;
  return new GangwayError('unavailable', message, { cause });
}

/** A prepared statement that is missing, or is there already, was prepared in another session. */
export function explainPreparing(cause: unknown): unknown {
  if (codeOf(cause) !== '26000' && codeOf(cause) !== '42P05') return cause;
  return new Error(
    'A pooler in front of the database does not keep prepared statements. ' +
      'Set GANGWAY_DATABASE_PREPARED_STATEMENTS=false',
    { cause },
  );
}
