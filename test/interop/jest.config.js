import suite from '../../jest.config.js';

export default {
  ...suite.projects.find(({ displayName }) => displayName === 'e2e'),
  displayName: 'interop',
  rootDir: '../..',
  testMatch: ['<rootDir>/test/interop/**/*.interop.ts'],
  maxWorkers: 1,
  testTimeout: 600_000,
  verbose: true,
};
