// The values inside specs that no shape can describe: an open object, and a union.
import type { JsonObject } from './json.ts';

/** The keys beside `email` are attributes. */
export type MockUser = { email: string } & JsonObject;

/**
 * `if`, `prompt` and strings in `arguments` may read `.input`, `.steps.ID` and `.user`. A string
 * that is a single reference keeps the type of its value.
 */
export type FlowStep = { id: string; if?: string } & (
  { tool: string; arguments: JsonObject } | { agent: string; prompt: string }
);
