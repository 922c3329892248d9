import { type Party, programs } from '../programs.ts';

export const python = programs('schemathesis', {
  conda: ['python=3.12', 'pip'],
  pip: ['schemathesis==4.32.5'],
});

export const party: Party = { install: () => python.install() };
