import { brotliCompressSync, constants, gzipSync } from 'node:zlib';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import react from '@vitejs/plugin-react';
import { defaultClientConditions, defineConfig, type Plugin } from 'vite';

const resolve = { conditions: ['gangway-source', ...defaultClientConditions] };

/** The control plane sends these copies as they are, and compresses nothing itself. */
const precompress: Plugin = {
  name: 'precompress',
  writeBundle({ dir }, bundle) {
    for (const [name, file] of Object.entries(bundle)) {
      if (!name.startsWith('assets/')) continue;
      const content = file.type === 'chunk' ? file.code : file.source;
      const params = { [constants.BROTLI_PARAM_QUALITY]: 9 };
      writeFileSync(join(dir!, `${name}.br`), brotliCompressSync(content, { params }));
      writeFileSync(join(dir!, `${name}.gz`), gzipSync(content));
    }
  },
};

export default defineConfig({
  plugins: [react(), precompress],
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
