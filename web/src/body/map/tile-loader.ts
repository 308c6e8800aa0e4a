import { ApiError, request } from "../../api/client";
import { numberOf, type Tile } from "./tile-grid";

/** Browsers open six connections to a host. One is left for the cursor's questions. */
const mostAtOnce = 5;
/** Enough to last until a slow machine's next frame, when the stage asks again for what it then wants most. */
const mostWaiting = 20;
const retryMs = 2000;
const away = "The server does not answer. The map will fill in when it is back.";

interface Job {
  readonly tileNumber: number;
  readonly stop: AbortController;
  readonly bytes: Promise<Blob | undefined>;
}

/** Fetches tiles a few at a time, in the order in which they were asked for. */
export class TileLoader {
  /** Why tiles are missing, in words. */
  trouble: string | undefined;
  private readonly jobs = new Map<string, Job>();
  private readonly waiting: (() => void)[] = [];
  private running = 0;
  private pause: number | undefined;

  constructor(private readonly onChange: () => void) {}

  get isBusy(): boolean {
    return this.jobs.size > 0 || this.pause !== undefined;
  }

  get hasRoom(): boolean {
    return this.waiting.length < mostWaiting && this.pause === undefined;
  }

  /** Gives nothing if the tile was dropped or the server is away, so that it can be asked for again. */
  load(url: string, tile: Tile): Promise<Blob | undefined> {
    let job = this.jobs.get(url);
    if (!job) {
      const stop = new AbortController();
      job = { tileNumber: numberOf(tile), stop, bytes: this.fetchInTurn(url, stop.signal) };
      this.jobs.set(url, job);
    }
    return job.bytes;
  }

  /** Drops the requests for all other tiles, which lets the server stop drawing them. */
  keepOnly(tileNumbers: ReadonlySet<number>): void {
    for (const { tileNumber, stop } of this.jobs.values()) if (!tileNumbers.has(tileNumber)) stop.abort();
  }

  dropAll(): void {
    this.keepOnly(new Set());
  }

  private async fetchInTurn(url: string, signal: AbortSignal): Promise<Blob | undefined> {
    if (this.running < mostAtOnce) ++this.running;
    else await new Promise<void>((start) => this.waiting.push(start));
    try {
      return await this.fetch(url, signal);
    } finally {
      this.jobs.delete(url);
      const next = this.waiting.shift();
      if (next) next();
      else --this.running;
      this.onChange();
    }
  }

  private async fetch(url: string, signal: AbortSignal): Promise<Blob | undefined> {
    try {
      const bytes = await (await request(url, { signal })).blob();
      if (this.trouble === away) this.trouble = undefined;
      return bytes;
    } catch (error) {
      if (signal.aborted) return undefined;
      if (error instanceof ApiError && error.status >= 400 && error.status <= 500) {
        this.trouble = `Part of the map is missing. ${error.message}`;
        throw error;
      }
      this.trouble = away;
      this.pause ??= window.setTimeout(() => {
        this.pause = undefined;
        this.onChange();
      }, retryMs);
      return undefined;
    }
  }
}
