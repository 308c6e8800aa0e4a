import { useEffect, useLayoutEffect, useState } from "preact/hooks";
import type { Atlas, BodyEntry, StarSystem } from "../api/types";
import { bodyHref, homeAsLeft, homeHref, onQueryChange, readQuery, replaceQuery } from "../route";
import { Button, Loading, Message, Notice } from "../ui/controls";
import { countOf } from "../ui/format";
import { BodyCard } from "./BodyCard";
import { allBodies, bestMatch, findSystems, kindOf, orders, type Order, type Search } from "./catalogue";
import { SearchBar } from "./SearchBar";
import "./home.css";

function useReturnToPlace(): void {
  useLayoutEffect(() => {
    if (homeAsLeft.hash !== (location.hash || homeHref)) return;
    scrollTo(0, homeAsLeft.scrollY);
    [...document.links].find((link) => link.href === homeAsLeft.nextHref)?.focus({ preventScroll: true });
  }, []);
}

function readSearch(): Search {
  const query = readQuery();
  const order = query.get("order") ?? "";
  return {
    text: query.get("q") ?? "",
    kind: query.get("kind") ?? "",
    order: Object.hasOwn(orders, order) ? (order as Order) : "system",
  };
}

/** The search lives in the address, so that it can be shared and come back to. */
function useSearch(): [Search, (changes: Partial<Search>) => void] {
  const [search, setSearch] = useState(readSearch);
  useEffect(() => onQueryChange(() => setSearch(readSearch())), []);
  const change = (changes: Partial<Search>) => {
    const { text, kind, order } = { ...readSearch(), ...changes };
    replaceQuery({
      q: text || undefined,
      kind: kind || undefined,
      order: order === "system" ? undefined : order,
    });
    setSearch({ text, kind, order });
    scrollTo(0, 0);
  };
  return [search, change];
}

function Problems({ problems }: { problems: string[] }) {
  if (problems.length === 0) return null;
  return (
    <Notice kind="warning">
      <details open={problems.length <= 3}>
        <summary>{countOf(problems.length, "problem")} in the atlas's files</summary>
        {problems.map((problem) => (
          <p key={problem} class="problem">
            {problem}
          </p>
        ))}
      </details>
    </Notice>
  );
}

function SystemHeading({ system }: { system: StarSystem }) {
  const { name, star, bodies } = system;
  return (
    <header>
      {star && <span class="star" style={{ color: star.color }} />}
      <h2>{name || "No system"}</h2>
      <p class="muted">
        {[star && `${star.type} star`, countOf(bodies.length, "world")].filter(Boolean).join(" · ")}
      </p>
    </header>
  );
}

function Catalogue({ atlas }: { atlas: Atlas }) {
  const [search, changeSearch] = useSearch();
  useReturnToPlace();
  const bodies = allBodies(atlas);
  const nameOfKey = new Map(bodies.map((body) => [body.key, body.name]));
  const systems = findSystems(atlas, search);
  const found = systems.flatMap((system) => system.bodies);
  const { compare } = orders[search.order];
  if (compare) found.sort(compare);

  const cards = (shown: BodyEntry[]) => (
    <ul class="body-cards">
      {shown.map((body) => (
        <BodyCard
          key={body.key}
          body={body}
          planet={nameOfKey.get(body.parent ?? "")}
          system={compare && atlas.systems.length > 1 ? body.system : undefined}
        />
      ))}
    </ul>
  );
  const openBest = () => {
    const best = bestMatch(found, search.text);
    if (best) location.hash = bodyHref(best.key);
  };

  return (
    <>
      <div class="home-bar">
        <SearchBar
          search={search}
          kinds={[...new Set(bodies.map(kindOf))].sort()}
          onChange={changeSearch}
          onSubmit={openBest}
        />
        <p class="muted" role="status">
          {found.length < bodies.length && `${found.length} of ${countOf(bodies.length, "world")}`}
        </p>
      </div>
      <Problems problems={atlas.problems} />
      {found.length === 0 && (
        <Message title="No world matches" text="Search by name, ID, system or kind, such as “frozen moon”.">
          <Button onClick={() => changeSearch({ text: "", kind: "" })}>Show all worlds</Button>
        </Message>
      )}
      {compare || atlas.systems.length === 1 ? (
        cards(found)
      ) : (
        <div class="systems">
          {systems.map((system) => (
            <section key={system.name} class="system" style={{ "--worlds": String(system.bodies.length) }}>
              <SystemHeading system={system} />
              {cards(system.bodies)}
            </section>
          ))}
        </div>
      )}
    </>
  );
}

function Nothing({ atlas }: { atlas: Atlas }) {
  return (
    <>
      <Problems problems={atlas.problems} />
      <Message
        title="No worlds here yet"
        text={
          atlas.is_static
            ? "This copy of the atlas was made from an empty folder."
            : "Put a system's page, a definition, a raster or a pack in the folder that is being served. Or make a world there:"
        }
      >
        {!atlas.is_static && <code class="command">terrella generate --seed 7 --out-dir FOLDER</code>}
      </Message>
    </>
  );
}

function summaryOf(atlas: Atlas): string {
  const named = atlas.systems.filter((system) => system.name !== "");
  const worlds = countOf(allBodies(atlas).length, "world");
  if (named.length > 1) return `${worlds} in ${countOf(named.length, "system")}`;
  const star = atlas.systems.length === 1 && named[0]?.star;
  return star ? `${worlds} round a star of type ${star.type}` : worlds;
}

export function HomePage({ atlas }: { atlas?: Atlas }) {
  const title = atlas?.title;
  useEffect(() => {
    document.title = title ? `${title} · Atlas` : "Atlas";
  }, [title]);
  if (!atlas)
    return (
      <main class="page-centre">
        <Loading text="Opening the atlas…" />
      </main>
    );

  const isEmpty = allBodies(atlas).length === 0;
  const starlight = atlas.systems.length === 1 ? atlas.systems[0]?.star?.color : undefined;
  return (
    <main class="home" style={{ "--starlight": starlight }}>
      <header class="masthead">
        <p class="eyebrow">Atlas</p>
        <h1>{title}</h1>
        {!isEmpty && <p class="muted">{summaryOf(atlas)}</p>}
      </header>
      {isEmpty ? <Nothing atlas={atlas} /> : <Catalogue atlas={atlas} />}
    </main>
  );
}
