import type { z } from 'zod';
import type { Inspector } from './inspector.ts';
import { key } from './key.ts';
import { filled } from './values.ts';

const certificates = filled.refine(
  (text) => !text.includes('PRIVATE KEY-----'),
  'holds a private key, which would not be sealed here. Move that to tls_private_key.',
);

const pem = { section: 'tls', type: 'prose', placeholder: '-----BEGIN CERTIFICATE-----' } as const;

export const tlsKeys = {
  tls_certificate: key(certificates.optional(), {
    about: 'In PEM form, followed by any intermediate certificates.',
    reads: ['env'],
    form: { ...pem, label: 'Client certificate' },
  }),
  tls_private_key: key(filled.optional(), {
    about: 'The key of tls_certificate, in PEM form and without a passphrase.',
    holds: 'secret',
    reads: ['env', 'sealed'],
    form: { section: 'tls', label: 'Private key' },
  }),
  tls_ca: key(certificates.optional(), {
    about: 'Trusted for this connector alone, beside the public authorities. In PEM form.',
    reads: ['env'],
    form: { ...pem, label: 'Certificate authority' },
  }),
};

export function checkTls(file: z.output<z.ZodObject<typeof tlsKeys>>, inspector: Inspector): void {
  if (file.tls_certificate && !file.tls_private_key)
    inspector.error(['tls_certificate'], 'needs tls_private_key. Add it.');
  if (file.tls_private_key && !file.tls_certificate)
    inspector.error(['tls_private_key'], 'needs tls_certificate. Add it.');
  for (const name of Object.keys(tlsKeys) as (keyof typeof tlsKeys)[]) {
    if (file[name] && !/\{\{|-----BEGIN /.test(file[name])) {
      inspector.error(
        [name],
        'must be the text of a PEM file, not its path. Paste it, or read it with "{{ .env.NAME }}".',
      );
    }
  }
}
