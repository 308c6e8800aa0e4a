export class Listeners<Arguments extends unknown[] = []> {
  private readonly all = new Set<(...values: Arguments) => void>();

  /** Returns a function that stops it. */
  add(listener: (...values: Arguments) => void): () => void {
    this.all.add(listener);
    return () => this.all.delete(listener);
  }

  tell(...values: Arguments): void {
    for (const listener of [...this.all]) listener(...values);
  }
}
