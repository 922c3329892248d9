import { type Failure, firstFault, type Rule } from './api.ts';

export const openaiError = ({ message, code, param, status }: Failure & { status: number }) => ({
  error: {
    message,
    type: status < 500 ? 'invalid_request_error' : 'server_error',
    param: param ?? null,
    code: code ?? null,
  },
});

interface FunctionTool {
  name: string;
  parameters?: Record<string, unknown> | null;
}

/** What Chat Completions and Responses both refuse of a function. `field` is where each keeps it. */
export function functionRules<Body>(
  functionsOf: (body: Body) => FunctionTool[],
  field: '' | '.function',
): Rule<Body>[] {
  return [
    {
      name: 'a tool name of other characters, or of over 64',
      source: 'openai/resources/shared.d.ts',
      broken: ({ tools }) =>
        firstFault(tools, (name, index) => {
          const param = `tools[${index}]${field}.name`;
          if (name.length > 64) {
            const message = `Invalid '${param}': string too long. Expected a string with maximum length 64, but got a string with length ${name.length} instead.`;
            return { message, param, code: 'string_above_max_length' };
          }
          const message = `Invalid '${param}': string does not match pattern. Expected a string that matches the pattern '^[a-zA-Z0-9_-]+$'.`;
          return !/^[\w-]+$/.test(name) && { message, param, code: 'invalid_value' };
        }),
    },
    {
      name: 'parameters that are not one object',
      source: 'https://github.com/nspady/google-calendar-mcp/issues/39',
      secondHand: true,
      broken: ({ body }) =>
        firstFault(functionsOf(body), ({ name, parameters }, index) => {
          if (!parameters) return;
          const mixed = ['oneOf', 'anyOf', 'allOf', 'enum', 'not'].some((key) => key in parameters);
          return (
            (mixed || (parameters.type ?? 'object') !== 'object') && {
              message: `Invalid schema for function '${name}': schema must have type 'object' and not have 'oneOf'/'anyOf'/'allOf'/'enum'/'not' at the top level.`,
              param: `tools[${index}]${field}.parameters`,
              code: 'invalid_function_parameters',
            }
          );
        }),
    },
  ];
}
