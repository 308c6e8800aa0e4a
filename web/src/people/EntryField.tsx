import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { Field } from "../ui/controls";
import type { Editor } from "./Editor";
import type { Feature } from "./sidecar";

/** Typed text as a value, where `undefined` leaves the key out, or else what is wrong with it. */
type Parse = (text: string) => { value: unknown } | { fault: string };

export const anyText: Parse = (text) => ({ value: text.trim() || undefined });

export function numberFrom(least: number, most: number): Parse {
  return (text) => {
    const value = Number(text.trim().replace("−", "-") || NaN);
    return value >= least && value <= most
      ? { value }
      : { fault: `Type degrees from ${least} to ${most}, as 12.5` };
  };
}

/** A comma or a space may part thousands. "1,5" and "1.500" could mean two things, and are refused. */
export const headCount: Parse = (text) => {
  if (text.trim() === "") return { value: undefined };
  if (!/^(\d{1,15}|\d{1,3}([,\s]\d{3}){1,4})$/.test(text.trim()))
    return { fault: "Type a whole number, as 12,000" };
  return { value: Number(text.replace(/\D/g, "")) };
};

interface Props {
  editor: Editor;
  feature: Feature;
  label: string;
  name: "name" | "notes" | "kind" | "population" | "lat" | "lon";
  parse: Parse;
  suggestions?: readonly string[];
}

/** Edits one key of an entry. It saves on Enter or on being left, and a change on disk does not disturb typing. */
export function EntryField({ editor, feature, label, name, parse, suggestions }: Props) {
  const [typed, setTyped] = useState<string>();
  const [fault, setFault] = useState<string>();
  const draft = useRef<{ text: string; from: Feature }>();

  const commit = () => {
    if (!draft.current) return;
    const { text, from } = draft.current;
    const parsed = parse(text);
    if ("fault" in parsed) {
      setFault(parsed.fault);
      return;
    }
    abandon();
    editor.change(from, name === "name" ? "rename" : `change the ${label.toLowerCase()} of`, {
      ...from.entry,
      [name]: parsed.value,
    });
  };
  const abandon = () => {
    draft.current = undefined;
    setTyped(undefined);
    setFault(undefined);
  };
  // A field that is taken away, as by a click on another town, hears no blur.
  const latestCommit = useRef(commit);
  latestCommit.current = commit;
  useLayoutEffect(() => () => latestCommit.current(), []);

  const shared = {
    name,
    dir: "auto" as const,
    value: typed ?? String(feature.entry[name] ?? ""),
    "aria-invalid": fault !== undefined,
    onBlur: commit,
    onInput({ currentTarget: { value } }: { currentTarget: { value: string } }) {
      draft.current = { text: value, from: draft.current?.from ?? feature };
      setTyped(value);
    },
    onKeyDown(event: KeyboardEvent) {
      if (event.key === "Enter" && name !== "notes" && !event.isComposing) commit();
      if (event.key !== "Escape" || !draft.current) return;
      event.stopPropagation();
      abandon();
    },
  };
  return (
    <div class={`people-field ${name}`}>
      <Field label={label}>
        {name === "notes" ? (
          <textarea rows={2} {...shared} />
        ) : (
          <input type="text" autocomplete="off" list={suggestions && `people-${name}`} {...shared} />
        )}
      </Field>
      {suggestions && (
        <datalist id={`people-${name}`}>
          {suggestions.map((word) => (
            <option key={word} value={word} />
          ))}
        </datalist>
      )}
      {fault && (
        <p class="people-fault" role="alert">
          {fault}
        </p>
      )}
    </div>
  );
}
