/** `GET /v1/session`: who the cookie belongs to. */
export interface WebSession {
  user: { id: string; email: string; name: string; orgAdmin: boolean };
  organisation: { slug: string; name: string };
  projects: { slug: string; displayName: string; admin: boolean; aiAccess: boolean }[];
  /** Present under `gangway dev` alone. */
  dev?: { mockUsers: { email: string; name?: string }[] };
}

/** `POST /v1/session/runtime-token`, which answers with a `TokenReply`. */
export interface SessionTokenRequest {
  project: string;
  /** Under `gangway dev`: the e-mail address of the mock user to be. */
  mockUser?: string;
}
