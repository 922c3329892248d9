import { type Party, programs } from '../programs.ts';

export const python = programs('python-server', {
  conda: ['python=3.12', 'pip'],
  pip: ['mcp==2.4.1'],
});

export const party: Party = { install: () => python.install() };
