import { useEffect, useRef } from "preact/hooks";
import { SearchBox } from "../ui/controls";
import { orders, type Order, type Search } from "./catalogue";

export function SearchBar({
  search,
  kinds,
  onChange,
  onSubmit,
}: {
  search: Search;
  kinds: string[];
  onChange: (changes: Partial<Search>) => void;
  onSubmit: () => void;
}) {
  const input = useRef<HTMLInputElement>(null);
  useEffect(() => {
    const focusOnSlash = (event: KeyboardEvent) => {
      if (event.key !== "/" || event.target === input.current) return;
      event.preventDefault();
      input.current?.select();
      input.current?.focus();
    };
    addEventListener("keydown", focusOnSlash);
    return () => removeEventListener("keydown", focusOnSlash);
  }, []);

  return (
    <form
      class="home-search"
      role="search"
      onSubmit={(event) => {
        event.preventDefault();
        onSubmit();
      }}
    >
      <SearchBox
        label="Search worlds"
        value={search.text}
        inputRef={input}
        aria-keyshortcuts="/"
        onText={(text) => onChange({ text })}
      />
      <select
        aria-label="Kind"
        value={search.kind}
        onChange={(event) => onChange({ kind: event.currentTarget.value })}
      >
        <option value="">All kinds</option>
        {kinds.map((kind) => (
          <option key={kind} value={kind}>
            {kind.charAt(0).toUpperCase() + kind.slice(1)}
          </option>
        ))}
      </select>
      <select
        aria-label="Order"
        value={search.order}
        onChange={(event) => onChange({ order: event.currentTarget.value as Order })}
      >
        {Object.entries(orders).map(([order, { label }]) => (
          <option key={order} value={order}>
            {label}
          </option>
        ))}
      </select>
    </form>
  );
}
