import react from '@vitejs/plugin-react';
import { defaultClientConditions, defineConfig } from 'vite';

const resolve = { conditions: ['source', ...defaultClientConditions] };

export default defineConfig({
  plugins: [react()],
  // Builds both environments, in order.
  builder: {},
  build: {
    outDir: '../../dist/apps/web',
    // The first versions with `light-dark()`, relative colours and `URL.parse`.
    target: ['chrome126', 'firefox128', 'safari18'],
  },
  environments: {
    client: {
      resolve,
      build: {
        emptyOutDir: true,
        rolldownOptions: {
          // Lets a page that imports from an index file download only what it uses.
          treeshake: {
            moduleSideEffects: [{ test: /\/(src\/ui|libs)\/.*\.tsx?$/, sideEffects: false }],
          },
        },
      },
    },
    embed: {
      consumer: 'client',
      resolve,
      build: {
        emptyOutDir: false,
        copyPublicDir: false,
        lib: {
          entry: 'src/embed/script.ts',
          name: 'Gangway',
          formats: ['iife'],
          fileName: () => 'embed.js',
        },
      },
    },
  },
});
