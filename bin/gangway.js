#!/usr/bin/env node
import { onRecentNode, rerunOnNode24 } from './node24.js';

if (!onRecentNode) await rerunOnNode24();
const { enableCompileCache } = await import('node:module');
enableCompileCache();
await import('../dist/apps/cli/src/main.js');
