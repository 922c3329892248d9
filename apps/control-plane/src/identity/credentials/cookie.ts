import type { CookieSerializeOptions } from '@fastify/cookie';

export interface Cookie {
  name: string;
  options: CookieSerializeOptions;
}

/** A cookie that no script can read, and that over https no other host can set. */
export function cookieFor(publicUrl: string, name: string): Cookie {
  const { protocol, port } = new URL(publicUrl);
  const secure = protocol === 'https:';
  return {
    // Cookies ignore ports, so two local servers would otherwise sign each other out.
    name: secure ? `__Host-${name}` : `${name}_${port}`,
    options: { path: '/', httpOnly: true, sameSite: 'lax', secure },
  };
}
