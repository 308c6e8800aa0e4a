import { useCallback, useState } from "preact/hooks";
import { explain, getBody } from "../api/client";
import type { Atlas, Body, Layer } from "../api/types";
import { PeoplePanel, usePeople } from "../people";
import { Button, Loading, Notice } from "../ui/controls";
import { useChoices } from "./address";
import { changesText, trialKey } from "./api";
import { pause, useFrames, useLatest } from "./hooks";
import { LegendCard } from "./LegendCard";
import type { BodyMap } from "./map/body-map";
import { MapView } from "./MapView";
import { AboutPanel } from "./panels/AboutPanel";
import { ExportPanel } from "./panels/ExportPanel";
import { LayersPanel } from "./panels/LayersPanel";
import { MeasurePanel } from "./panels/MeasurePanel";
import { TrialPanel } from "./panels/TrialPanel";
import { Readout } from "./Readout";
import { SiteMarks } from "./SiteMarks";
import { Steering } from "./Steering";
import { Title } from "./Title";
import { type Tool, type ToolName, Tools } from "./Tools";

function TileStatus({ map }: { map: BodyMap }) {
  useFrames(map);
  const { trouble } = map.scenery.loader;
  if (trouble) return <Notice kind="warning">{trouble}</Notice>;
  return map.stage.isComplete ? null : <span class="tile-progress" />;
}

/** The map of a body that has opened, with all that lies round it. */
export function Explorer({
  atlas,
  original,
  firstLayer,
}: {
  atlas: Atlas;
  original: Body;
  firstLayer: Layer;
}) {
  const [{ shape, layerId, month, corners, changes }, choose] = useChoices();
  const [map, setMap] = useState<BodyMap>();
  const [open, setOpen] = useState<ToolName | undefined>(corners.length > 0 ? "measure" : undefined);
  const close = () => setOpen(undefined);

  const key = original.can.trial && changesText(changes) ? trialKey(original, changes) : undefined;
  const trial = useLatest(
    useCallback(
      async (signal) => (key ? pause(signal, 80).then(() => getBody(key, signal)) : undefined),
      [key],
    ),
  );
  const body = (key ? trial.value : undefined) ?? original;
  const layer = body.layers.find(({ id }) => id === layerId) ?? body.layers[0] ?? firstLayer;
  const people = usePeople(
    body,
    map,
    useCallback(() => setOpen("people"), []),
  );

  const [failure, setFailure] = useState<string>();
  const fallBack = useCallback(
    (error: unknown) => {
      setFailure(explain(error));
      choose({ shape: "flat" });
    },
    [choose],
  );

  const toolsFor = (map: BodyMap): (Tool | false | null | undefined)[] => [
    body.layers.length > 1 && {
      name: "layers",
      label: "Layers",
      title: "Layers",
      icon: "layers",
      panel: <LayersPanel body={body} chosen={layer} onChoose={({ id }) => choose({ layerId: id })} />,
    },
    {
      name: "measure",
      label: "Measure",
      title: "Measure",
      icon: "ruler",
      panel: (
        <MeasurePanel
          map={map}
          body={body}
          corners={corners}
          onCorners={(corners) => choose({ corners })}
          onClose={close}
        />
      ),
    },
    body.has_ground &&
      !body.trial && {
        name: "people",
        label: "People",
        title: "People",
        icon: "settlement",
        panel: <PeoplePanel people={people} />,
      },
    body.can.export &&
      body.exports && {
        name: "export",
        label: "Export",
        title: "Export this area",
        icon: "download",
        panel: <ExportPanel map={map} body={body} exports={body.exports} onClose={close} />,
      },
    original.can.trial &&
      original.settings && {
        name: "trial",
        label: "Try",
        title: "Try another world",
        icon: "dice",
        panel: (
          <TrialPanel
            shown={body}
            original={original.settings}
            changes={changes}
            isReady={!trial.isLoading && !trial.error}
            onChanges={(changes) => choose({ changes })}
          />
        ),
      },
    {
      name: "about",
      label: "About",
      title: `About ${body.name}`,
      icon: "info",
      panel: <AboutPanel atlas={atlas} body={body} map={map} />,
    },
  ];

  return (
    <main class="body-page">
      <div class="body-view">
        <MapView
          body={body}
          shape={shape}
          layer={layer}
          month={month}
          onReady={setMap}
          onFailure={fallBack}
        />
        {map && <SiteMarks map={map} places={body.places} />}
        <Title entry={body} isTrial={body.trial !== null} />
        <div class="body-status">
          {!map && <Loading text="Drawing the map…" />}
          {key && trial.isLoading && <Loading text="Making the world…" />}
          {trial.error !== undefined && <Notice kind="error">{explain(trial.error)}</Notice>}
          {failure && shape === "flat" && (
            <Notice kind="warning">
              The globe could not be drawn, so this is the flat map. {failure}{" "}
              <Button kind="quiet" onClick={() => setFailure(undefined)}>
                Dismiss
              </Button>
            </Notice>
          )}
          {map && <TileStatus map={map} />}
        </div>
        <div class="body-keys">
          {layer.has_legend && (
            <LegendCard
              key={layer.id}
              body={body}
              layer={layer}
              month={month}
              onMonth={(month) => choose({ month })}
            />
          )}
          {map && <Readout map={map} body={body} layer={layer} month={month} />}
        </div>
        {map && <Steering map={map} shape={shape} onShape={(shape) => choose({ shape })} />}
      </div>
      {map && <Tools tools={toolsFor(map).filter((tool) => !!tool)} open={open} onOpen={setOpen} />}
    </main>
  );
}
