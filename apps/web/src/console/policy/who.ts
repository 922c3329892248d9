/** Someone whom a condition can name without a word of it being typed. */
export type Subject = { kind: 'admins' | 'group' | 'person'; name: string };

export interface Who {
  /** Whether it means everyone but the subjects. */
  except: boolean;
  subjects: Subject[];
}

function termOf({ kind, name }: Subject): string {
  const quoted = JSON.stringify(name);
  if (kind === 'admins') return '{{ .user.admin }}';
  if (kind === 'group') return `{{ has ${quoted} .user.groups }}`;
  // An embedded user may have no address, and a deny rule would count that as a match.
  return `{{ and (hasKey .user "email") (eq .user.email ${quoted}) }}`;
}

export function conditionOf({ except, subjects }: Who): string {
  if (subjects.length === 0) return String(except);
  const any = subjects.map(termOf).join(' OR ');
  return except ? `NOT (${any})` : any;
}

const terms = /\.user\.admin|(has|\.user\.email) ("(?:[^"\\\p{Cc}]|\\["\\])*")/gu;

/** Undefined for a condition that `conditionOf` would not write, which is then shown as text. */
export function whoOf(condition: string): Who | undefined {
  const text = condition.trim().replace(/^\{\{ not (\.user\.admin) \}\}$/, 'NOT ({{ $1 }})');
  const subjects = [...text.matchAll(terms)].map(([, test, quoted]): Subject => {
    if (!quoted) return { kind: 'admins', name: '' };
    return { kind: test === 'has' ? 'group' : 'person', name: JSON.parse(quoted) as string };
  });
  const who = { except: text === 'true' || text.startsWith('NOT'), subjects };
  return conditionOf(who) === text ? who : undefined;
}
