/** In order, since most browsers and systems also name those that they descend from. */
const browsers = {
  Edg: 'Edge',
  OPR: 'Opera',
  Firefox: 'Firefox',
  FxiOS: 'Firefox',
  Chrome: 'Chrome',
  CriOS: 'Chrome',
  Safari: 'Safari',
};
const systems = {
  iPhone: 'iOS',
  iPad: 'iPadOS',
  Android: 'Android',
  CrOS: 'ChromeOS',
  Windows: 'Windows',
  Macintosh: 'macOS',
  Linux: 'Linux',
};

/** Enough of a `User-Agent` for a person to know their own browser by, such as "Firefox on Linux". */
export function browserName(userAgent = ''): string | null {
  const names = [browsers, systems].flatMap(
    (known) => Object.entries(known).find(([mark]) => userAgent.includes(mark))?.[1] ?? [],
  );
  return names.join(' on ') || null;
}
