import type { Party } from '../programs.ts';
import { withClient } from '../python-client/party.ts';

export const frameworks = withClient('agent-frameworks', [
  'openai-agents==0.30.0',
  'langchain==1.7.1',
  'langchain-openai==1.8.11',
]);

export const party: Party = frameworks;
