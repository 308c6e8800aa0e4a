import type { ComponentChildren } from "preact";
import { useRef } from "preact/hooks";
import { Button, IconButton } from "../ui/controls";
import type { IconName } from "../ui/Icon";

export type ToolName = "layers" | "measure" | "people" | "export" | "trial" | "about";

export interface Tool {
  readonly name: ToolName;
  readonly label: string;
  readonly title: string;
  readonly icon: IconName;
  readonly panel: ComponentChildren;
}

/** A bar of buttons, and the one panel that is open: a card beside the map, or on a phone a sheet below it. */
export function Tools({
  tools,
  open,
  onOpen,
}: {
  tools: readonly Tool[];
  open: ToolName | undefined;
  onOpen: (name: ToolName | undefined) => void;
}) {
  const bar = useRef<HTMLElement>(null);
  const shown = tools.find(({ name }) => name === open);
  const close = () => {
    bar.current?.querySelector<HTMLElement>("[aria-expanded=true]")?.focus();
    onOpen(undefined);
  };
  const closeOnEscape = (event: KeyboardEvent) => {
    if (event.key === "Escape" && !event.defaultPrevented) close();
  };
  return (
    <div class="tools" onKeyDown={closeOnEscape}>
      <nav ref={bar} class="card tool-bar" aria-label="Tools">
        {tools.map(({ name, label, icon }) => (
          <Button
            key={name}
            kind="quiet"
            icon={icon}
            aria-expanded={name === open}
            onClick={() => onOpen(name === open ? undefined : name)}
          >
            {label}
          </Button>
        ))}
      </nav>
      {shown && (
        <section key={shown.name} class="card tool-panel" aria-label={shown.title}>
          <header>
            <h2>{shown.title}</h2>
            <IconButton icon="close" label="Close" onClick={close} />
          </header>
          <div class="stack">{shown.panel}</div>
        </section>
      )}
    </div>
  );
}
