import { useEffect, useState } from "preact/hooks";
import type { Body } from "../api/types";
import type { Place } from "../sphere";
import { getPlace, type PlaceReport } from "./api";
import type { BodyMap } from "./map/body-map";
import { decimalsFor, rounded } from "./map/view";

export interface Reading {
  /** Rounded to what is shown, so that `terrella sample` gives the same height for the figures on the screen. */
  readonly place: Place;
  readonly decimals: number;
  readonly source: "cursor" | "pin" | "middle";
  readonly report: PlaceReport | undefined;
}

const retryMs = 2000;

/** Without a server to ask, there are only the tiles' heights. */
async function ask(
  map: BodyMap,
  body: Body,
  place: Place,
  signal: AbortSignal,
): Promise<PlaceReport | undefined> {
  if (!body.has_ground) return undefined;
  if (body.can.place) return getPlace(body, place, signal);
  const heightM = await map.scenery.ground.fetchHeightAt(place, signal);
  if (heightM === undefined || Number.isNaN(heightM)) return undefined;
  return { height_m: heightM, is_sea: body.has_sea && heightM < 0, climate: null };
}

/** What is under the cursor, or else the pin, or else the middle. One question is asked at a time. */
export function useReading(map: BodyMap, body: Body): Reading | undefined {
  const [reading, setReading] = useState<Reading>();
  useEffect(() => {
    const life = new AbortController();
    let asked = "";
    let isAsking = false;

    const askAgainSoon = () => {
      setTimeout(() => {
        asked = "";
        void update();
      }, retryMs);
      return undefined;
    };
    const update = async (): Promise<void> => {
      if (isAsking || life.signal.aborted || map.scenery.body !== body) return;
      const pointed = map.cursor && map.stage.toPlace(map.cursor);
      const source = pointed ? "cursor" : map.pin ? "pin" : "middle";
      const decimals = decimalsFor(map.metresPerPixel(), map.radiusM);
      const place = rounded(pointed ?? map.pin ?? map.view, decimals);
      const question = JSON.stringify([place, source, decimals]);
      if (question === asked) return;
      [asked, isAsking] = [question, true];
      const report = await ask(map, body, place, life.signal).catch(askAgainSoon);
      isAsking = false;
      // eslint-disable-next-line @typescript-eslint/no-unnecessary-condition -- It may change during the wait.
      if (!life.signal.aborted) setReading({ place, decimals, source, report });
      return update();
    };

    const stopPointing = map.pointings.add(() => void update());
    const stopFollowing = map.frames.add(() => void update());
    void update();
    return () => {
      life.abort();
      stopPointing();
      stopFollowing();
    };
  }, [map, body]);
  return reading;
}
