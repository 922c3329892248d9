import { isJsonObject, type JsonObject } from '#contracts';
import { nextSerial, type RemoteTool } from './tool.ts';

/** The argument by which a call names one of the user's accounts. It is never sent to the server. */
export const accountArgument = 'gangway_account';

const property = {
  type: 'string',
  description: "The name of one of the user's accounts to act as. Leave it out for their default.",
};

function propertiesOf({ properties }: JsonObject): JsonObject {
  return isJsonObject(properties) ? properties : {};
}

/** It gives way to a tool's own argument of that name, such as another Gangway's. */
export function accountArgumentOf(inputSchema: JsonObject = {}): string {
  let name = accountArgument;
  while (Object.hasOwn(propertiesOf(inputSchema), name)) name += '_';
  return name;
}

const widened = new WeakMap<RemoteTool, RemoteTool>();

/** It names no account, so that users share it, and a new name or default changes no prompt's start. */
export function withAccountArgument(tool: RemoteTool): RemoteTool {
  let wide = widened.get(tool);
  if (!wide) {
    const own = tool.definition.inputSchema;
    const properties = { ...propertiesOf(own), [accountArgumentOf(own)]: property };
    const definition = { ...tool.definition, inputSchema: { ...own, properties } };
    widened.set(tool, (wide = { ...tool, serial: nextSerial(), definition }));
  }
  return wide;
}
