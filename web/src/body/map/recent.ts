/** A cache that forgets what was used longest ago. */
export class Recent<Key, Value> {
  private readonly values = new Map<Key, Value>();

  constructor(
    private readonly capacity: number,
    private readonly release?: (value: Value) => void,
  ) {}

  /** Does not count as a use. */
  peek(key: Key): Value | undefined {
    return this.values.get(key);
  }

  get(key: Key): Value | undefined {
    const value = this.values.get(key);
    if (value !== undefined) this.set(key, value);
    return value;
  }

  set(key: Key, value: Value): void {
    this.values.delete(key);
    this.values.set(key, value);
    this.trimTo(this.capacity);
  }

  trimTo(size: number): void {
    for (const [key, value] of this.values) {
      if (this.values.size <= size) return;
      this.values.delete(key);
      this.release?.(value);
    }
  }
}
