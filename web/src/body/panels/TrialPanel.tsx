import { useState } from "preact/hooks";
import { explain } from "../../api/client";
import type { Body, Settings } from "../../api/types";
import { bodyHref } from "../../route";
import { Button, Field, IconButton, Notice } from "../../ui/controls";
import { formatNumber } from "../../ui/format";
import { type Changes, saveTrial } from "../api";
import { Choice, inWords, NumberField, Slider } from "./fields";

const seeds = 2 ** 32;

function SaveForm({ trial, isReady }: { trial: Body; isReady: boolean }) {
  const [name, setName] = useState(`${trial.name} II`);
  const [outcome, setOutcome] = useState<{
    of: Body;
    saved?: { key: string; file: string };
    error?: unknown;
  }>();
  const current = outcome?.of === trial ? outcome : undefined;
  const isSaving = current !== undefined && !current.saved && !current.error;
  const save = (event: Event) => {
    event.preventDefault();
    setOutcome({ of: trial });
    saveTrial(trial, name.trim()).then(
      (saved) => setOutcome({ of: trial, saved }),
      (error: unknown) => setOutcome({ of: trial, error }),
    );
  };
  return (
    <form class="stack" onSubmit={save}>
      <div class="with-button">
        <Field label="Save it as a new world">
          <input required value={name} onInput={(event) => setName(event.currentTarget.value)} />
        </Field>
        <Button kind="primary" type="submit" disabled={!isReady || isSaving}>
          Save
        </Button>
      </div>
      {current?.error !== undefined && <Notice kind="error">{explain(current.error)}</Notice>}
      {current?.saved && (
        <Notice>
          Saved as <code>{current.saved.file}</code>. <a href={bodyHref(current.saved.key)}>Open it</a>
        </Notice>
      )}
    </form>
  );
}

interface Props {
  /** The world on the map, which is a trial once there are changes. */
  shown: Body;
  original: Settings;
  changes: Changes;
  /** Whether the world on the map has these changes. */
  isReady: boolean;
  onChanges: (changes: Changes) => void;
}

export function TrialPanel({ shown, original, changes, isReady, onChanges }: Props) {
  const valueOf = (name: keyof Settings) => changes[name] ?? (shown.settings ?? original)[name];
  const set = (name: keyof Settings) => (value: string | number) =>
    onChanges({ ...changes, [name]: String(value) });
  const isChanged = Object.keys(changes).length > 0;
  return (
    <>
      <p class="muted">Nothing on disk changes unless you save.</p>
      <div class="with-button">
        <NumberField
          label="Seed"
          isWhole
          value={Number(valueOf("seed"))}
          min={0}
          max={seeds - 1}
          onValue={set("seed")}
        />
        <IconButton
          icon="dice"
          label="Another seed"
          onClick={() => set("seed")(Math.floor(Math.random() * 1e6))}
        />
      </div>
      <Choice
        label="Class"
        value={String(valueOf("planet_class"))}
        options={shown.classes.map((id) => [id, inWords(id)])}
        onValue={set("planet_class")}
      />
      {(shown.has_sea || changes.sea_rise_m !== undefined) && (
        <Slider
          label="Sea level"
          value={Number(valueOf("sea_rise_m"))}
          min={-4000}
          max={4000}
          step={50}
          show={(riseM) => `${riseM > 0 ? "+" : ""}${formatNumber(riseM)} m`}
          onValue={set("sea_rise_m")}
        />
      )}
      <Slider
        label="Tilt of the axis"
        value={Number(valueOf("axial_tilt"))}
        min={0}
        max={90}
        step={0.5}
        show={(tiltDeg) => `${formatNumber(tiltDeg, 1)}°`}
        onValue={set("axial_tilt")}
      />
      {shown.can.save && <SaveForm trial={shown} isReady={isReady} />}
      {shown.trial && !shown.can.save && (
        <p class="muted">This atlas is read-only. To keep this world, keep its address.</p>
      )}
      {isChanged && (
        <Button icon="undo" onClick={() => onChanges({})}>
          Back to the original
        </Button>
      )}
    </>
  );
}
