/** Without case or accents, so that "ang" finds "Ångström". */
export function fold(text: string): string {
  return text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
}

/** A name is found by any part of it, and a description only by the starts of its words. */
export interface Words {
  names: string;
  about: string;
}

const spaced = (text: string) => ` ${text.replace(/[^\p{L}\p{N}]+/gu, " ").trim()}`;

export function searchable(names: string[], about: (string | null | undefined)[]): Words {
  return { names: fold(names.join(" ")), about: spaced(fold(about.join(" "))) };
}

/** Makes a test for having every word of the query. */
export function matcher(query: string): (words: Words) => boolean {
  const wanted = fold(query)
    .split(/\s+/)
    .map((word) => ({ word, start: spaced(word) }));
  return ({ names, about }) =>
    wanted.every(({ word, start }) => names.includes(word) || (start !== " " && about.includes(start)));
}

const collator = new Intl.Collator(undefined, { numeric: true });

/** Puts "Port 9" before "Port 10". */
export const compareNames = (a: string, b: string) => collator.compare(a, b);
