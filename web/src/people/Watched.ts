import { useLayoutEffect, useReducer } from "preact/hooks";

/** State that lives outside components, and tells them when it changes. */
export class Watched {
  private readonly listeners = new Set<() => void>();

  /** Returns a function that stops it. */
  watch(listener: () => void): () => void {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  }

  protected notify(): void {
    for (const listener of [...this.listeners]) listener();
  }
}

export function useWatch(watched: Watched): void {
  const [, redraw] = useReducer((count: number) => count + 1, 0);
  useLayoutEffect(() => watched.watch(() => redraw(undefined)), [watched]);
}
