// An edit is kept as what it changed, not as a whole document, so that it can be undone, or made again on a
// file that another program has changed meanwhile.
import { listNames, type Entry, type Id, type List, type Sidecar } from "./sidecar";

/** There is no `before` for an addition, and no `after` for a deletion. */
export interface Change {
  list: List;
  id: Id;
  before?: Entry;
  after?: Entry;
  /** Where it stood in its list, so that an undone deletion goes back there. */
  index?: number;
}

export interface Edit {
  /** As "rename Vey". */
  label: string;
  changes: Change[];
}

/** An entry as we would have it and as it is on disk, with a key that tells them apart. Either may be deleted. */
export interface Conflict {
  mine?: Entry;
  theirs?: Entry;
  key: string;
}

export const isSame = (a: unknown, b: unknown) => JSON.stringify(a ?? null) === JSON.stringify(b ?? null);

function changedKeys(before: Entry, after: Entry): string[] {
  return Object.keys({ ...before, ...after }).filter((key) => !isSame(before[key], after[key]));
}

/** Sets only the keys that the change set, on the entry as it now is. */
function merge(current: Entry | undefined, { before, after }: Change): Entry | undefined {
  if (!current || !before || !after) return after;
  return { ...current, ...Object.fromEntries(changedKeys(before, after).map((key) => [key, after[key]])) };
}

function conflictOf(theirs: Entry | undefined, { before, after: mine }: Change): Conflict | undefined {
  if (isSame(theirs, before) || isSame(theirs, mine)) return undefined;
  if (!theirs || !before || !mine) return { mine, theirs, key: "name" };
  // A script that numbers its entries afresh may have passed the id to another.
  const placeOf = (entry: Entry) => entry.points ?? [entry.lon, entry.lat];
  const isAnother = !isSame(theirs.name, before.name) && !isSame(placeOf(theirs), placeOf(before));
  const key = isAnother
    ? "name"
    : changedKeys(before, mine).find(
        (key) => !isSame(theirs[key], before[key]) && !isSame(theirs[key], mine[key]),
      );
  return key === undefined ? undefined : { mine, theirs, key };
}

/** Makes the edit whatever is in its way, and tells of the first thing of somebody else's that it overwrote. */
export function apply(sidecar: Sidecar, edit: Edit): { sidecar: Sidecar; conflict?: Conflict } {
  const result = { ...sidecar };
  let conflict: Conflict | undefined;
  for (const list of listNames) {
    const changes = edit.changes.filter((change) => change.list === list);
    if (changes.length === 0) continue;
    const entryOfId = new Map(sidecar[list].map((entry) => [entry.id, entry]));
    const ids = [...entryOfId.keys()];
    for (const change of changes) {
      const current = entryOfId.get(change.id);
      conflict ??= conflictOf(current, change);
      const merged = merge(current, change);
      if (merged && !current) ids.splice(change.index ?? ids.length, 0, change.id);
      if (merged) entryOfId.set(change.id, merged);
      else entryOfId.delete(change.id);
    }
    result[list] = ids.flatMap((id) => entryOfId.get(id) ?? []);
  }
  return { sidecar: result, conflict };
}

export function reverse({ label, changes }: Edit): Edit {
  return {
    label,
    changes: changes.map((change) => ({ ...change, before: change.after, after: change.before })),
  };
}

/** The entries that were added or replaced on the way from one document to another. */
export function changesBetween(from: Sidecar, to: Sidecar): Change[] {
  return listNames.flatMap((list) => {
    const entryOfId = new Map(from[list].map((entry) => [entry.id, entry]));
    return to[list]
      .map((after) => ({ list, id: after.id, before: entryOfId.get(after.id), after }))
      .filter(({ before, after }) => !isSame(before, after));
  });
}
