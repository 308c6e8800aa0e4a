import { Button, Notice } from "../ui/controls";
import { countOf, formatPlace } from "../ui/format";
import { textOf, type Entry } from "./sidecar";
import type { Store } from "./Store";

function downloadCopy({ sidecar, bodyKey }: Store): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(
    new Blob([JSON.stringify(sidecar, undefined, 2)], { type: "application/json" }),
  );
  link.download = `${bodyKey}_settlements.json`;
  link.click();
  URL.revokeObjectURL(link.href);
}

function describe(entry: Entry | undefined, key: string): string {
  if (!entry) return "Deleted";
  if (key === "lon" || key === "lat") return formatPlace({ lon: entry.lon ?? 0, lat: entry.lat ?? 0 }, 4);
  if (key === "points") return countOf(entry.points?.length ?? 0, "point");
  return textOf(entry[key] ?? "") || `No ${key}`;
}

/** Why the file cannot be read or an edit was not saved, and what the user can do about it. */
export function Trouble({ store }: { store: Store }) {
  const { refusal, readError, unsaved } = store;
  if (refusal?.cause === "conflict") {
    const { mine, theirs, key } = refusal.conflict;
    return (
      <Notice kind="warning">
        <p>
          <strong>Not saved yet: {refusal.edit.label}</strong>
        </p>
        <p>Another window or program changed it first.</p>
        <dl class="people-facts">
          <div>
            <dt>Mine</dt>
            <dd>{describe(mine, key)}</dd>
          </div>
          <div>
            <dt>Theirs</dt>
            <dd>{describe(theirs, key)}</dd>
          </div>
        </dl>
        <div class="row">
          <Button kind="primary" onClick={() => store.insist()}>
            Keep mine
          </Button>
          <Button onClick={() => store.discard()}>Keep theirs</Button>
        </div>
      </Notice>
    );
  }
  if (refusal) {
    return (
      <Notice kind="error">
        <p>
          <strong>{countOf(unsaved.length, "edit is", "edits are")} not saved yet</strong>
        </p>
        <p>{refusal.message}</p>
        <p>Keep this page open, and your work is saved once that is mended.</p>
        <div class="row">
          <Button onClick={() => store.insist()}>Try again</Button>
          <Button onClick={() => downloadCopy(store)}>Download my copy</Button>
          <Button kind="danger" onClick={() => store.discard()}>
            Discard
          </Button>
        </div>
      </Notice>
    );
  }
  if (!readError) return null;
  return (
    <Notice kind="error">
      <p>
        <strong>The settlements cannot be read</strong>
      </p>
      <p>{readError}</p>
    </Notice>
  );
}
