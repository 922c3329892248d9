import type { Settings } from '#server';

export interface Letter {
  to: string;
  /** Holds nothing that a user wrote. */
  subject: string;
  paragraphs: string[];
}

/** Resolves once the mail server has accepted the letter. The library is loaded at the first. */
export async function sendBySmtp(smtp: Settings['smtp'], letter: Letter): Promise<void> {
  const { createTransport } = await import('nodemailer');
  const { host, port, username, password, from } = smtp;
  const tls = smtp.tls ?? (port === 465 ? 'implicit' : 'starttls');
  await createTransport({
    host,
    port,
    secure: tls === 'implicit',
    // Otherwise anyone on the path could strip STARTTLS, and read the password and the links.
    requireTLS: tls === 'starttls',
    ignoreTLS: tls === 'none',
    auth: username ? { user: username, pass: password } : undefined,
    dnsTimeout: 5000,
    connectionTimeout: 10_000,
    greetingTimeout: 10_000,
    socketTimeout: 20_000,
  }).sendMail({
    from,
    to: { name: '', address: letter.to },
    subject: letter.subject,
    text: `${letter.paragraphs.join('\n\n')}\n`,
    // RFC 3834: no out-of-office reply.
    headers: { 'Auto-Submitted': 'auto-generated' },
  });
}

/** A 4xx reply asks for another try (RFC 5321 section 4.2.1), and a connection may come back. */
export function isTransient(error: unknown): boolean {
  const { responseCode, command } = error as { responseCode?: number; command?: string };
  return responseCode ? responseCode < 500 : command === 'CONN';
}
