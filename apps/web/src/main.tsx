import { QueryClientProvider } from '@tanstack/react-query';
import { lazy, StrictMode, Suspense } from 'react';
import { createRoot } from 'react-dom/client';
import './ui/styles/index.css';
import { App } from './app.tsx';
import { CrashBoundary } from './shell/crash-boundary.tsx';
import { createQueryClient } from './shell/query-client.ts';
import { LoadingState, Toasts } from './ui/index.ts';

// Zod, which the AI SDK brings, would try `eval`, and Firefox reports each try as a violation.
Object.assign(globalThis, { __zod_globalConfig: { jitless: true } });

const EmbeddedChat = lazy(() => import('./embed/embedded-chat.tsx'));

createRoot(document.getElementById('root')!).render(
  <StrictMode>
    <CrashBoundary>
      <QueryClientProvider client={createQueryClient()}>
        <Suspense fallback={<LoadingState />}>
          {location.pathname === '/embed' ? <EmbeddedChat /> : <App />}
        </Suspense>
        <Toasts />
      </QueryClientProvider>
    </CrashBoundary>
  </StrictMode>,
);
