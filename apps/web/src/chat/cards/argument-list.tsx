import type { ReactNode } from 'react';
import { exactJson, exactText, hiddenCharacter } from '#client';
import { isJsonObject, type JsonObject } from '#contracts';

/** Deeper values are shown as JSON, since each level takes some of the width. */
const mostLevels = 3;

/** Every argument under its own key. A schema's titles are the server's words, so none is used. */
export function ArgumentList({ of, level = 1 }: { of: JsonObject; level?: number }): ReactNode {
  return (
    <dl className="arguments">
      {Object.entries(of).map(([key, value]) => (
        <div key={key}>
          <dt>
            <Value value={key} level={level} />
          </dt>
          <dd>
            <Value value={value} level={level} />
          </dd>
        </div>
      ))}
    </dl>
  );
}

function Value({ value, level }: { value: unknown; level: number }): ReactNode {
  if (typeof value === 'string' && readsAsText(value)) {
    // The mark tells a hidden character from text that spells its escape.
    const pieces = value.split(hiddenCharacter);
    return (
      <bdi>
        {pieces.map((piece, at) => (at % 2 ? <mark key={at}>{exactText(piece)}</mark> : piece))}
      </bdi>
    );
  }
  if (level < mostLevels && Array.isArray(value) && value.length > 0) {
    return (
      <ul>
        {value.map((item, at) => (
          <li key={at}>
            <Value value={item} level={level + 1} />
          </li>
        ))}
      </ul>
    );
  }
  if (level < mostLevels && isJsonObject(value) && Object.keys(value).length > 0)
    return <ArgumentList of={value} level={level + 1} />;
  return <code>{value === null ? 'null' : exactJson(value)}</code>;
}

/** Other text needs its quotes: to show where it ends, or that it is no number. */
function readsAsText(text: string): boolean {
  return text === text.trim() && !/^(|true|false|null|\[\]|\{\}|-?\d+(\.\d+)?)$/.test(text);
}
