import { ApiError, bodyUrl, explain, readJson, request } from "../api/client";
import { apply, changesBetween, reverse, type Conflict, type Edit } from "./changes";
import { emptySidecar, type Sidecar } from "./sidecar";
import { Watched } from "./Watched";

export interface ImportReport {
  added: number;
  replaced: number;
  warnings: string[];
}

/** Why the first of the unsaved edits is held back. */
export type Refusal =
  { cause: "conflict"; edit: Edit; conflict: Conflict } | { cause: "server" | "network"; message: string };

const staleStatus = 412;
const maxStaleTries = 5;

/** One body's sidecar: what is on disk, the edits on their way there, and those that can be undone. */
export class Store extends Watched {
  /** The file with the unsaved edits made. There is none until the file has been read. */
  sidecar?: Sidecar;
  readError?: string;
  refusal?: Refusal;
  unsaved: Edit[] = [];
  readonly undoable: Edit[] = [];
  redoable: Edit[] = [];

  private onDisk?: Sidecar;
  private version = "";
  /** Edits that the user has chosen over another program's, with the version that they chose against. */
  private readonly insisted = new WeakMap<Edit, string>();
  private queue: Promise<unknown> = Promise.resolve();

  constructor(readonly bodyKey: string) {
    super();
  }

  edit(edit: Edit): void {
    this.undoable.push(edit);
    this.redoable = [];
    this.send(edit);
  }

  undo(): void {
    const edit = this.undoable.pop();
    if (!edit) return;
    this.redoable.push(edit);
    this.send({ ...reverse(edit), label: `undo “${edit.label}”` });
  }

  redo(): void {
    const edit = this.redoable.pop();
    if (!edit) return;
    this.undoable.push(edit);
    this.send(edit);
  }

  /** Takes in what has changed on disk, and saves what only waited for the server to come back. */
  refresh(): Promise<void> {
    return this.inTurn(async () => {
      const { onDisk, readError } = this;
      try {
        await this.read();
        this.readError = undefined;
      } catch (error) {
        this.readError = explain(error);
      }
      const hasChanged = onDisk !== this.onDisk || readError !== this.readError;
      if (this.refusal && !this.readError && (hasChanged || this.refusal.cause === "network"))
        await this.save();
      else if (hasChanged) this.update();
    });
  }

  /** Tries the refused edit again, over the other program's change if that was the cause. */
  insist(): void {
    if (this.refusal?.cause === "conflict") this.insisted.set(this.refusal.edit, this.version);
    void this.inTurn(() => this.save());
  }

  /** Gives up the edit that is in conflict, or else all that are unsaved. */
  discard(): void {
    void this.inTurn(async () => {
      const { refusal } = this;
      if (!refusal) return;
      const dropped = refusal.cause === "conflict" ? [refusal.edit] : this.unsaved;
      this.unsaved = this.unsaved.filter((edit) => !dropped.includes(edit));
      // What is left could no longer be undone in order.
      this.undoable.length = this.redoable.length = 0;
      await this.save();
    });
  }

  importGeoJson(file: File): Promise<ImportReport> {
    return this.inTurn(async () => {
      await this.read();
      const before = this.onDisk ?? emptySidecar;
      const report = await readJson<ImportReport>(await this.write("POST", "settlements.geojson", file));
      await this.read();
      const changes = changesBetween(before, this.onDisk ?? before);
      if (changes.length > 0) {
        this.undoable.push({ label: `import ${file.name}`, changes });
        this.redoable = [];
      }
      return report;
    }).finally(() => this.update());
  }

  /** One request at a time, so that a slow read can never replace what a later write saved. */
  private inTurn<T>(job: () => Promise<T>): Promise<T> {
    const result = this.queue.then(job);
    this.queue = result.catch(() => undefined);
    return result;
  }

  private send(edit: Edit): void {
    this.unsaved = [...this.unsaved, edit];
    this.update();
    void this.inTurn(() => this.save());
  }

  private update(): void {
    this.sidecar =
      this.onDisk && this.unsaved.reduce((sofar, edit) => apply(sofar, edit).sidecar, this.onDisk);
    this.notify();
  }

  private async read(): Promise<void> {
    const headers = this.version ? { "If-None-Match": this.version } : undefined;
    const response = await request(bodyUrl(this.bodyKey, "settlements.json"), { headers, cache: "no-store" });
    if (response.status !== 304) await this.accept(response);
  }

  private write(method: string, route: string, body: BodyInit): Promise<Response> {
    const headers = { "Content-Type": "application/json", "If-Match": this.version };
    return request(bodyUrl(this.bodyKey, route), { method, headers, body });
  }

  private async accept(response: Response): Promise<void> {
    this.onDisk = await readJson<Sidecar>(response);
    this.version = response.headers.get("ETag") ?? "";
  }

  private async save(): Promise<void> {
    try {
      this.refusal = await this.saveUntilConflict();
    } catch (error) {
      const cause = error instanceof ApiError && error.status === 0 ? "network" : "server";
      this.refusal = { cause, message: explain(error) };
    }
    this.update();
  }

  private async saveUntilConflict(): Promise<Refusal | undefined> {
    let staleTries = 0;
    for (let edit; this.onDisk && (edit = this.unsaved[0]);) {
      const { sidecar, conflict } = apply(this.onDisk, edit);
      if (conflict && this.insisted.get(edit) !== this.version) return { cause: "conflict", edit, conflict };
      try {
        await this.accept(await this.write("PUT", "settlements.json", JSON.stringify(sidecar)));
        this.unsaved = this.unsaved.slice(1);
      } catch (error) {
        const isStale = error instanceof ApiError && error.status === staleStatus;
        if (!isStale || ++staleTries > maxStaleTries) throw error;
        await this.read();
      }
    }
    return undefined;
  }
}

const storeOfKey = new Map<string, Store>();

/** Stores outlive their pages, so that a look at another body loses neither unsaved edits nor undo. */
export function storeOf(bodyKey: string): Store {
  const store = storeOfKey.get(bodyKey) ?? new Store(bodyKey);
  storeOfKey.set(bodyKey, store);
  return store;
}

addEventListener("beforeunload", (event) => {
  if ([...storeOfKey.values()].some((store) => store.unsaved.length > 0)) event.preventDefault();
});
