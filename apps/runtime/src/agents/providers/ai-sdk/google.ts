import { withArgumentsAsText } from './gemini-arguments.ts';
import { throughSdk } from './sdk-provider.ts';

export const google = throughSdk({
  dialect: 'google',
  url: () => 'https://generativelanguage.googleapis.com/v1beta',
  load: async ({ fetch: send, ...connection }, { model }) => {
    const { createGoogle } = await import('@ai-sdk/google');
    return createGoogle({
      ...connection,
      fetch: (url, init) => send(url, init).then(withArgumentsAsText),
    })(model);
  },
});
