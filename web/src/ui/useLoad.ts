import { useEffect, useState } from "preact/hooks";

type Load<T> = (signal: AbortSignal) => Promise<T>;

/** Runs `load` whenever it changes (so wrap it in `useCallback`), and abandons the run before. */
export function useLoad<T>(load: Load<T>): { value?: T; error?: unknown } {
  const [result, setResult] = useState<{ load: Load<T>; value?: T; error?: unknown }>();
  useEffect(() => {
    const controller = new AbortController();
    const finish = (outcome: { value?: T; error?: unknown }) => {
      if (!controller.signal.aborted) setResult({ load, ...outcome });
    };
    load(controller.signal).then(
      (value) => finish({ value }),
      (error: unknown) => finish({ error }),
    );
    return () => controller.abort();
  }, [load]);
  return result?.load === load ? result : {};
}
