import type { BodyEntry } from "../api/types";
import { homeAsLeft } from "../route";
import { Icon } from "../ui/Icon";

export function Title({ entry, isTrial = false }: { entry: BodyEntry | undefined; isTrial?: boolean }) {
  return (
    <header class="card body-title">
      <a class="button quiet square" href={homeAsLeft.hash} aria-label="All worlds" title="All worlds">
        <Icon name="back" />
      </a>
      {entry && (
        <div>
          <h1>{entry.name}</h1>
          <p class="muted">
            {isTrial && <b>Trial · </b>}
            {[entry.description, entry.system].filter(Boolean).join(" · ")}
          </p>
        </div>
      )}
    </header>
  );
}
