import { useMemo, useState } from "preact/hooks";
import { Button, SearchBox } from "../ui/controls";
import { formatDistance, formatNumber, formatPopulation } from "../ui/format";
import { compareNames, matcher, searchable } from "../ui/search";
import type { Editor } from "./Editor";
import { Swatch } from "./marks";
import { shapeOf } from "./shape";
import { keyOf, listNames, nameOf, type Feature } from "./sidecar";
import { lengthRad } from "./geometry";

const pageSize = 50;

export function lengthOf(road: Feature, radiusM: number): string {
  return formatDistance(lengthRad(shapeOf(road).rings[0] ?? []) * radiusM);
}

function detailOf(feature: Feature, radiusM: number): string {
  const { population, kind } = feature.entry;
  if (feature.list === "roads") return lengthOf(feature, radiusM);
  return feature.list === "settlements" && population != null ? formatPopulation(population) : (kind ?? "");
}

const wordsOf = (feature: Feature) =>
  searchable([nameOf(feature)], [feature.list, feature.entry.kind, feature.entry.notes]);

function Group({
  editor,
  title,
  features,
  onOpen,
}: {
  editor: Editor;
  title: string;
  features: Feature[];
  onOpen: (feature: Feature) => void;
}) {
  const [limit, setLimit] = useState(pageSize);
  if (features.length === 0) return null;
  return (
    <section class="people-group">
      <h3>
        {title} <span>{formatNumber(features.length)}</span>
      </h3>
      <ul>
        {features.slice(0, limit).map((feature) => (
          <li key={keyOf(feature)}>
            <button type="button" data-key={keyOf(feature)} onClick={() => onOpen(feature)}>
              <Swatch feature={feature} />
              <span class="name">{nameOf(feature)}</span>
              <span class="detail">{detailOf(feature, editor.surface.radiusM)}</span>
            </button>
          </li>
        ))}
      </ul>
      {features.length > limit && (
        <Button kind="quiet" onClick={() => setLimit(limit + 4 * pageSize)}>
          Show more
        </Button>
      )}
    </section>
  );
}

export function FeatureList({ editor }: { editor: Editor }) {
  const { features, searchText } = editor;
  const found = useMemo(() => {
    const matches = matcher(searchText);
    return features
      .filter((feature) => matches(wordsOf(feature)))
      .sort(
        (a, b) => (b.entry.population ?? 0) - (a.entry.population ?? 0) || compareNames(nameOf(a), nameOf(b)),
      );
  }, [features, searchText]);
  const open = (feature: Feature) => {
    editor.select(feature);
    editor.flyTo(feature);
  };

  return (
    <>
      <SearchBox
        label="Search names and notes"
        value={searchText}
        onText={(text) => editor.set({ searchText: text })}
        onKeyDown={(event) => {
          if (event.key !== "Enter" || !found[0]) return;
          event.preventDefault();
          open(found[0]);
        }}
      />
      {found.length === 0 && (
        <p class="people-hint" role="status">
          Nothing matches.
        </p>
      )}
      {listNames.map((list) => (
        <Group
          key={list}
          editor={editor}
          title={list}
          features={found.filter((feature) => feature.list === list)}
          onOpen={open}
        />
      ))}
    </>
  );
}
