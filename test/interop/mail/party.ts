import { type Party, programs } from '../programs.ts';

export const python = programs('mail', {
  conda: ['python=3.12', 'pip', 'openssl'],
  pip: ['aiosmtpd==1.4.6'],
});

export const party: Party = { install: () => python.install() };
