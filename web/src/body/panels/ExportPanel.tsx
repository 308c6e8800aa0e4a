import { useCallback, useEffect, useState } from "preact/hooks";
import { explain, isAbort, request } from "../../api/client";
import type { Body } from "../../api/types";
import { Button, IconButton, Loading, Notice } from "../../ui/controls";
import { formatNumber } from "../../ui/format";
import { type ExportPlan, getExportPlan } from "../api";
import { pause, useClicks, useLatest } from "../hooks";
import type { BodyMap } from "../map/body-map";
import { clamp } from "../../sphere";
import { spanPerRange } from "../map/view";
import { roundDown } from "../numbers";
import { ExportSquare, type Square } from "./ExportSquare";
import { Choice, inWords, NumberField } from "./fields";

type Exports = NonNullable<Body["exports"]>;

const leastWidthKm = 0.01;
const rasterSizes = [256, 512, 1024, 2048, 4096];
const months = Array.from(
  { length: 13 },
  (_, month) => [String(month), month > 0 ? `Month ${month}` : "Whole year"] as const,
);

function Command({ text }: { text: string }) {
  const [copied, setCopied] = useState<string>();
  // Without HTTPS there is no clipboard, but a click still selects the whole command.
  const canCopy = window.isSecureContext;
  return (
    <div class="field">
      <span>The same from the command line</span>
      <div class="command">
        <code>{text}</code>
        {canCopy && (
          <IconButton
            icon={copied === text ? "check" : "copy"}
            label={copied === text ? "Copied" : "Copy the command"}
            onClick={() =>
              void navigator.clipboard.writeText(text).then(
                () => setCopied(text),
                () => setCopied(undefined),
              )
            }
          />
        )}
      </div>
    </div>
  );
}

/** Fetches the file before saving it, so that a refusal is shown here and the wait can be cancelled. */
function Download({ plan }: { plan: ExportPlan | undefined }) {
  const [job, setJob] = useState<AbortController>();
  const [error, setError] = useState<unknown>();
  useEffect(() => () => job?.abort(), [job]);
  const download = async ({ url, file_name: name }: ExportPlan) => {
    const stop = new AbortController();
    setJob(stop);
    setError(undefined);
    try {
      const href = URL.createObjectURL(await (await request(url, { signal: stop.signal })).blob());
      Object.assign(document.createElement("a"), { href, download: name }).click();
      setTimeout(() => URL.revokeObjectURL(href), 60_000);
    } catch (cause) {
      if (!isAbort(cause)) setError(cause);
    }
    setJob(undefined);
  };
  return (
    <>
      <div class="row">
        <Button
          kind={job ? undefined : "primary"}
          icon={job ? "close" : "download"}
          disabled={!job && !plan}
          onClick={() => (job ? job.abort() : plan && void download(plan))}
        >
          {job ? "Cancel" : "Download"}
        </Button>
        {job ? <Loading text="Making the file…" /> : <span class="muted file-name">{plan?.file_name}</span>}
      </div>
      {error !== undefined && <Notice kind="error">{explain(error)}</Notice>}
    </>
  );
}

function spacingText(spacingM: number): string {
  return `${formatNumber(spacingM, spacingM < 1 ? 2 : spacingM < 10 ? 1 : 0)} m`;
}

export function ExportPanel({
  map,
  body,
  exports,
  onClose,
}: {
  map: BodyMap;
  body: Body;
  exports: Exports;
  onClose: () => void;
}) {
  const limit = (widthKm: number) => clamp(widthKm, leastWidthKm, exports.max_width_km);
  const [square, setSquare] = useState<Square>(() => ({
    ...map.rounded(map.view),
    widthKm: limit(roundDown((0.7 * map.view.rangeM * spanPerRange) / 1000)),
  }));
  const change = (part: Partial<Square>) =>
    setSquare((old) => ({ ...old, ...part, widthKm: limit(part.widthKm ?? old.widthKm) }));
  useClicks(map, (place) => change(map.rounded(place)), onClose);

  const [engineId, setEngineId] = useState("");
  const [chosenSize, setSize] = useState(0);
  const [layer, setLayer] = useState("height");
  const [chosenMonth, setMonth] = useState("0");
  const engine = exports.engines.find(({ id }) => id === engineId);
  const sizes = (engine?.sizes ?? rasterSizes).filter((size) => size <= exports.max_size);
  const size = sizes.includes(chosenSize) ? chosenSize : (engine?.size ?? 1024);
  const hasMonths = !engine && body.layers.some(({ id, has_months }) => id === layer && has_months);
  const month = hasMonths && chosenMonth !== "0" ? chosenMonth : undefined;

  const load = useCallback(
    async (signal: AbortSignal) => {
      await pause(signal);
      const kind = engineId ? { for: engineId } : { layer, month };
      return getExportPlan(
        body,
        { lat: square.lat, lon: square.lon, width_km: square.widthKm, size, ...kind },
        signal,
      );
    },
    [body, square, size, engineId, layer, month],
  );
  const { value: plan, error, isLoading } = useLatest(load);

  return (
    <>
      <p class="muted">Choose the middle on the map, and drag a corner to resize.</p>
      <div class="fields">
        <NumberField
          label="Latitude"
          value={square.lat}
          min={-90}
          max={90}
          onValue={(lat) => change({ lat })}
        />
        <NumberField
          label="Longitude"
          value={square.lon}
          min={-180}
          max={180}
          onValue={(lon) => change({ lon })}
        />
        <NumberField
          label="Width (km)"
          value={square.widthKm}
          min={leastWidthKm}
          max={exports.max_width_km}
          onValue={(widthKm) => change({ widthKm })}
        />
      </div>
      <div class="fields">
        <Choice
          label="Format"
          value={engineId}
          options={[["", "GeoTIFF"], ...exports.engines.map(({ id, name }) => [id, name] as const)]}
          onValue={setEngineId}
        />
        <Choice
          label="Samples a side"
          value={String(size)}
          options={sizes.map((side) => [
            String(side),
            `${side} · ${spacingText((1000 * square.widthKm) / side)}`,
          ])}
          onValue={(side) => setSize(Number(side))}
        />
      </div>
      {!engine && (
        <div class="fields">
          <Choice
            label="Layer"
            value={layer}
            options={exports.layers.map((id) => [id, inWords(id)])}
            onValue={setLayer}
          />
          {hasMonths && <Choice label="Month" value={chosenMonth} options={months} onValue={setMonth} />}
        </div>
      )}
      <Download plan={isLoading || error ? undefined : plan} />
      {error ? <Notice kind="error">{explain(error)}</Notice> : plan && <Command text={plan.command} />}
      <ExportSquare map={map} square={square} onChange={change} />
    </>
  );
}
