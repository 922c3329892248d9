export type Place = 'path' | 'query' | 'header' | 'cookie';

/** How a value is written: OpenAPI's `style`, or `json` for a parameter that has `content`. */
export interface Writing {
  style: string;
  explode: boolean;
}

export interface ParameterPlan extends Writing {
  /** The tool's argument. */
  key: string;
  /** As the API spells it. */
  name: string;
  in: Place;
  required?: true;
  /** In a path, whether a `/` is sent as it is or as `%2F`. Without this it is refused. */
  slashes?: 'kept' | 'encoded';
  /** Segments with which other paths go on from it, so that none may follow its first slash. */
  onward?: string[];
}

/** What the document says of one field of a form. */
export interface FieldPlan extends Partial<Writing> {
  file?: true;
  mediaType?: string;
}

export interface BodyPlan {
  mediaType: string;
  as: 'json' | 'form' | 'multipart' | 'text' | 'base64';
  required?: true;
  fields?: Record<string, FieldPlan>;
}

/** All that a call needs of the document. It is part of the tool's definition, and so is reviewed. */
export type RequestPlan = {
  method: string;
  /** A template, below the connector's URL. */
  path: string;
  parameters: ParameterPlan[];
  body?: BodyPlan;
  accept?: string;
  /** Other operations' paths, which a server would choose over this one for some arguments. */
  rivals?: string[];
  /** Names in the query that carry a credential. */
  reserved?: string[];
};

export const bodyKey = 'body';

export function isReadOnly(method: string): boolean {
  return method === 'GET' || method === 'HEAD';
}

export function essenceOf(mediaType: string): string {
  return mediaType.split(';', 1)[0]!.trim().toLowerCase();
}

export function isJsonType(essence: string): boolean {
  return /[/+]json$/.test(essence);
}

export function isTextType(essence: string): boolean {
  return /^text\/|[/+-](xml|yaml|ndjson|jsonl|csv|graphql|javascript|sql|urlencoded)$/.test(
    essence,
  );
}
