import { GangwayError } from '#contracts';
import type { Reading } from '#drivers/openapi';
import type { Limits } from '#server';
import { fixedHeaders, impersonalHeaders } from '../targets/headers.ts';
import { type Target, urlOf } from '../targets/target.ts';

/** How a connector's document is to be read. */
export function readingOf(target: Target, limits: Limits): Reading {
  const { project, connector } = target;
  const { openapi = '', openapiDigest, operations, headers, tokenHeader } = connector.spec;
  const { origin, pathname, searchParams } = new URL(urlOf(target));
  return {
    limits,
    location: openapiDigest ? undefined : project.render(connector, openapi),
    url: origin + pathname,
    operations,
    headers: [...Object.keys(headers), ...(tokenHeader ? [tokenHeader] : [])],
    query: [...searchParams.keys()],
  };
}

/** Everyone gets the same tools, so their document is fetched with what is no one person's. */
export function documentAccess(target: Target): { url: string; headers: Record<string, string> } {
  const { project, connector } = target;
  const url = urlOf(target);
  try {
    if (!connector.spec.perUser) return { url, headers: fixedHeaders(project, connector) };
  } catch (error) {
    // An admin picks operations before there is a token.
    if (!(error instanceof GangwayError) || error.code !== 'auth_expired') throw error;
  }
  return { url, headers: impersonalHeaders(project, connector) };
}
