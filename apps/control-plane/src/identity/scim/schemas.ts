import { isJsonObject, type JsonObject } from '#contracts';
import { emailAddress, label } from '../organisations/names.ts';
import { ScimError } from './scim-error.ts';

/** As in RFC 7643, section 7. What is left out has the default of section 2.2. */
export interface Attribute {
  name: string;
  type: 'string' | 'boolean' | 'complex' | 'reference';
  multiValued?: true;
  required?: true;
  mutability?: 'immutable' | 'readOnly';
  uniqueness?: 'server';
  referenceTypes?: string[];
  subAttributes?: Attribute[];
}

export interface ResourceType {
  name: 'User' | 'Group';
  schema: string;
  attributes: Attribute[];
}

const text = (name: string, more?: Partial<Attribute>): Attribute => ({
  name,
  type: 'string',
  ...more,
});
const list = (name: string, subAttributes: Attribute[], more?: Partial<Attribute>): Attribute => ({
  ...{ name, type: 'complex', multiValued: true, subAttributes },
  ...more,
});
const key = { required: true, uniqueness: 'server' } as const;

/** Only what Gangway uses is kept. A directory may send any other attribute, a password too. */
export const userType: ResourceType = {
  name: 'User',
  schema: 'urn:ietf:params:scim:schemas:core:2.0:User',
  attributes: [
    text('userName', key),
    {
      name: 'name',
      type: 'complex',
      subAttributes: ['formatted', 'givenName', 'familyName'].map((part) => text(part)),
    },
    text('displayName'),
    { name: 'active', type: 'boolean' },
    list(
      'emails',
      [text('value', { required: true }), text('type'), { name: 'primary', type: 'boolean' }],
      {
        required: true,
      },
    ),
  ],
};

export const groupType: ResourceType = {
  name: 'Group',
  schema: 'urn:ietf:params:scim:schemas:core:2.0:Group',
  attributes: [
    text('displayName', key),
    list('members', [
      text('value', { mutability: 'immutable' }),
      { name: '$ref', type: 'reference', referenceTypes: ['User'], mutability: 'immutable' },
    ]),
  ],
};

export function attributesOf(type: ResourceType): Attribute[] {
  return [text('externalId'), ...type.attributes];
}

export const same = (a: unknown, b: unknown): boolean =>
  String(a).toLowerCase() === String(b).toLowerCase();

/** Names are caseless (RFC 7643, section 2.1). */
export function named(attributes: Attribute[] = [], name: string): Attribute | undefined {
  return attributes.find((attribute) => same(attribute.name, name));
}

export function valueAt(object: unknown, name: string): unknown {
  return isJsonObject(object)
    ? Object.entries(object).find(([key]) => same(key, name))?.[1]
    : undefined;
}

/** The known attributes of an object, under their own spelling. */
export function readObject(attributes: Attribute[], given: unknown, what: string): JsonObject {
  if (!isJsonObject(given)) throw new ScimError('invalidValue', `${what} must be an object.`);
  const values = attributes.map((one) => [one.name, readValue(one, valueAt(given, one.name))]);
  return Object.fromEntries(values.filter(([, value]) => value !== undefined));
}

/** Null and empty text mean no value. */
export function readValue(attribute: Attribute, given: unknown): unknown {
  const { name, type, multiValued, subAttributes = [] } = attribute;
  if (given == null || given === '') return undefined;
  if (multiValued)
    return [given].flat().map((item) => readObject(subAttributes, item, `Each of ${name}`));
  if (type === 'complex') return readObject(subAttributes, given, name);
  if (type === 'boolean') {
    // Microsoft Entra ID sends the text "False".
    if (typeof given !== 'object' && (same(given, true) || same(given, false)))
      return same(given, true);
    throw new ScimError('invalidValue', `${name} must be true or false.`);
  }
  const { data, error } = label.safeParse(given);
  if (error) throw new ScimError('invalidValue', `${name}: ${error.issues[0]!.message}.`);
  return data;
}

export function requireAttributes(type: ResourceType, document: JsonObject): void {
  // Microsoft Entra ID sends no emails for someone without a mailbox, and an address as their userName.
  const given: JsonObject = { emails: emailAddress.safeParse(document.userName).data, ...document };
  const missing = type.attributes.find(({ name, required }) => required && !given[name]);
  if (missing) throw new ScimError('invalidValue', `${missing.name} is required.`);
}
