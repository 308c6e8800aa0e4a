import { useLayoutEffect, useRef } from "preact/hooks";
import { Button, Field, IconButton } from "../ui/controls";
import { formatNumber, formatPlace } from "../ui/format";
import type { Editor } from "./Editor";
import { anyText, EntryField, headCount, numberFrom } from "./EntryField";
import { lengthOf } from "./FeatureList";
import { shapeOf } from "./shape";
import { colorOf, isSpot, keyOf, lists, nameOf, textOf, type Feature } from "./sidecar";

interface Props {
  editor: Editor;
  feature: Feature;
}

const ourKeys = ["id", "name", "notes", "kind", "color", "population", "lon", "lat", "points", "more_rings"];

/** What the form has no field for: all of it where nothing can be edited, and the user's own keys always. */
function factsOf({ editor, feature }: Props): [string, string][] {
  const { entry, list } = feature;
  const facts: [string, string][] = [];
  if (!editor.canEdit) {
    if (entry.kind) facts.push(["Kind", entry.kind]);
    if (entry.population != null) facts.push(["Population", formatNumber(entry.population)]);
    if (isSpot(list)) facts.push(["Place", formatPlace(shapeOf(feature).centre)]);
  }
  if (list === "roads") facts.push(["Length", lengthOf(feature, editor.surface.radiusM)]);
  for (const [key, value] of Object.entries(entry)) {
    if (ourKeys.includes(key) || value == null) continue;
    facts.push([key, textOf(value)]);
  }
  return facts;
}

function Form({ editor, feature }: Props) {
  const { list, entry } = feature;
  const field = { editor, feature };
  return (
    <div class="people-form">
      <EntryField {...field} label="Name" name="name" parse={anyText} />
      <Field label="Colour">
        <input
          type="color"
          value={colorOf(feature)}
          onChange={(event) =>
            editor.change(feature, "recolour", { ...entry, color: event.currentTarget.value })
          }
        />
      </Field>
      <EntryField {...field} label="Kind" name="kind" parse={anyText} suggestions={lists[list].kinds} />
      {list === "settlements" && (
        <EntryField {...field} label="Population" name="population" parse={headCount} />
      )}
      {isSpot(list) && <EntryField {...field} label="Latitude" name="lat" parse={numberFrom(-90, 90)} />}
      {isSpot(list) && <EntryField {...field} label="Longitude" name="lon" parse={numberFrom(-180, 360)} />}
      <EntryField {...field} label="Notes" name="notes" parse={anyText} />
    </div>
  );
}

function Actions({ editor, feature }: Props) {
  const isMoving = editor.tool?.action === "move";
  const hint = isMoving
    ? "Click on the map where it should go."
    : isSpot(feature.list)
      ? ""
      : "Drag a point to reshape it, or a small one to add a point.";
  return (
    <>
      <div class="row">
        <Button
          aria-pressed={isMoving}
          onClick={() => editor.useTool(isMoving ? undefined : { action: "move" })}
        >
          Move
        </Button>
        {!isSpot(feature.list) && (
          <Button disabled={!editor.canRemoveCorner} onClick={() => editor.removeCorner()}>
            Remove point
          </Button>
        )}
        <span class="people-gap" />
        <Button kind="danger" icon="trash" onClick={() => editor.deleteSelected()}>
          Delete
        </Button>
      </div>
      {hint && (
        <p class="people-hint" role="status">
          {hint}
        </p>
      )}
    </>
  );
}

export function Details({ editor, feature }: Props) {
  const root = useRef<HTMLElement>(null);
  const isNewborn = editor.newborn === keyOf(feature);
  useLayoutEffect(() => {
    root.current?.querySelector<HTMLElement>(isNewborn ? "input" : "h3")?.focus();
  }, [isNewborn]);
  const facts = factsOf({ editor, feature });

  return (
    <section class="people-details stack" ref={root}>
      <header>
        <IconButton icon="back" label="Back to the list" onClick={() => editor.select(undefined)} />
        <h3 tabindex={-1} dir="auto">
          {nameOf(feature)}
        </h3>
        <IconButton icon="target" label="Fly there" onClick={() => editor.flyTo(feature)} />
      </header>
      {editor.canEdit ? (
        <Form editor={editor} feature={feature} />
      ) : (
        feature.entry.notes && <p class="people-notes">{feature.entry.notes}</p>
      )}
      {facts.length > 0 && (
        <dl class="people-facts">
          {facts.map(([label, text]) => (
            <div key={label}>
              <dt>{label}</dt>
              <dd>{text}</dd>
            </div>
          ))}
        </dl>
      )}
      {editor.canEdit && <Actions editor={editor} feature={feature} />}
    </section>
  );
}
