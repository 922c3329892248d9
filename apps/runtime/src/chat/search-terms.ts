import { stemmer } from 'stemmer';

const stopWords = new Set(
  `a about an and any are as at be been by can could did do does for from has have how if in into is
   it its of on or our please s so that the their them there these this to untrusted us was we were
   when will with would you your`.split(/\s+/),
);

/** Everyday words on the left, and on the right the words that tools' authors use for them. */
const thesaurus = `
  make new start open add file raise write post put record leave: create add
  show view see look display read fetch download what which: get list read
  find look locate lookup where: search find
  change edit modify set move mark save switch: update set
  rename name: title name
  remove delete erase drop discard clear: delete remove
  close reopen finish complete done: close state status
  quit exit stop end: close cancel
  run execute launch rerun restart: run trigger execute
  go visit open browse: navigate
  return previous: back
  press hit tap: click press
  enter write: type fill
  choose pick: select
  attach: upload
  pause until: wait
  copy clone: copy duplicate fork
  ask: request
  tell notify email: send message
  book schedule meeting appointment: event calendar
  newest last recent: latest
  already same similar: duplicate
  i me my myself: me authenticated
  who person people someone colleague: user member
  access permission: collaborator member permission
  company org: organization
  bug ticket task: issue
  note reply answer say said remark: comment reply
  like thumbs emoji: reaction
  favourite favorite bookmark: star
  watch follow subscribe mute: subscription
  inbox unread: notification
  tag category: label tag
  version: release version
  history: history commit revision
  description text: body description content
  folder: directory
  doc: document
  image picture photo capture: image screenshot
  popup prompt: dialog
  vulnerable vulnerability: security alert
  error: log console
  repo: repository
  pr mr: pull merge
  ci pipeline: workflow
  db: database`;

/** Things that a request gives by example, where a tool names their kind. */
const examples: [RegExp, string][] = [
  [/\bhttps?:\/\/\S+|\b[\w.-]+\.(?:com|org|net|io|dev)\b\S*/gi, ' url '],
  [/\b[\w/-]+\.[a-z]{2,4}\b/gi, ' file '],
];

export function words(text: string): string[] {
  return text
    .replace(/(\p{Ll}{2})(\p{Lu}\p{Ll})/gu, '$1 $2')
    .toLowerCase()
    .split(/[^\p{L}\p{N}]+/u)
    .filter((word) => word && !stopWords.has(word));
}

/** The stemmer leaves two letters and a plural, such as "PRs", as it is. */
export function stem(word: string): string {
  return stemmer(word.replace(/^(..)s$/, '$1'));
}

const related = new Map<string, string[]>();
for (const line of thesaurus.trim().split('\n')) {
  const [everyday = [], technical = []] = line.split(':').map((side) => words(side).map(stem));
  for (const term of everyday) related.set(term, [...(related.get(term) ?? []), ...technical]);
}

/** Each word of a request, stemmed, with the other terms that may stand for it. */
export function queryTerms(query: string): { term: string; others: string[] }[] {
  const plain = examples.reduce((text, [pattern, kind]) => text.replace(pattern, kind), query);
  return [...new Set(words(plain).map(stem))].map((term) => ({
    term,
    others: (related.get(term) ?? []).filter((other) => other !== term),
  }));
}
