import { z } from 'zod';
import { resourceKinds } from '../resources.ts';
import { userOperation } from './operation.ts';

const text = z.string().regex(/^[^\0]*$/);
const target = z.object({
  kind: z.enum(resourceKinds).describe('gangway.yaml is the kind "project", named "gangway".'),
  name: text.describe("The file's name without folder or extension, such as linear."),
});
const source = target.extend({
  source: text.describe('The whole YAML file.'),
  code: text.optional().describe("A function's JavaScript."),
});

/** What the `developer` agent's tools ask. Each is for project admins, and answers with JSON for a model. */
export const developerOperations = {
  'developer.list': userOperation<object>()(z.object({})),
  'developer.read': userOperation<object>()(target),
  'developer.validate': userOperation<object>()(source),
  'developer.probe': userOperation<object>()(
    z.object({ connector: text.describe("The connector's slug.") }),
  ),
  'developer.explain': userOperation<object>()(
    z.object({
      email: text.describe('The member or mock user to decide for.'),
      path: text.describe("The tool's path, such as /mcp/linear/search-issues."),
      agent: text.optional().describe('By default, analyst.'),
      arguments: z.record(z.string(), z.unknown()).optional(),
    }),
  ),
  'developer.save': userOperation<object>()(
    source.extend({
      version: z.int().min(0).describe('The version that you read, or 0 for a new resource.'),
    }),
  ),
};
