import { type Party, programs } from '../programs.ts';

export const tester = programs('scim2-tester', {
  conda: ['python=3.12', 'pip'],
  pip: ['scim2-tester==0.6.5', 'scim2-client==0.14.1', 'scim2-models==0.12.4', 'httpx2'],
});

export const party: Party = { install: tester.install };
