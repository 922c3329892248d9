import { Injectable } from '@nestjs/common';
import { z } from 'zod';
import { policyTool } from '#policy';
import { type BuiltIn, nextSerial, type Tool } from './tool.ts';

/** The tools under `/lib/gangway/`. A feature registers its own from its provider's constructor. */
@Injectable()
export class BuiltIns {
  readonly tools = new Map<string, Tool>();

  register<Input extends z.ZodType>(source: BuiltIn<Input>): void {
    const { path, description, category, ask, readOnly = false } = source;
    const policy = policyTool({ builtIn: path, readOnly, category, ask });
    const { $schema: _dialect, ...inputSchema } = z.toJSONSchema(source.input, { io: 'input' });
    const annotations = { readOnlyHint: readOnly };
    this.tools.set(path, {
      kind: 'built-in',
      serial: nextSerial(),
      path,
      definition: { name: policy.name, description, inputSchema, annotations },
      policy,
      source,
    });
  }
}
