// The routes of docs/atlas-api.md that only a body's page uses.
import { bodyUrl, getJson, postJson } from "../api/client";
import type { Body, Settings } from "../api/types";
import type { Query } from "../route";
import type { Place } from "../sphere";

export interface Legend {
  title: string;
  scales?: { caption: string; colors: string[]; labels: string[] }[];
  entries?: { code: string | number; name: string; color: string }[];
}

export interface Weather {
  temperature_c: number;
  rain_mm: number;
  snow: number;
  wind_speed_m_s: number;
  wind_from_deg: number;
  current_east_m_s: number;
  current_north_m_s: number;
}

export interface Climate {
  biome: { name: string } | null;
  koppen: { code: string; name: string } | null;
  year: Weather;
  months: Weather[];
}

export interface PlaceReport {
  height_m: number | null;
  is_sea: boolean;
  climate: Climate | null;
}

export interface Profile {
  length_m: number;
  distance_m: number[];
  height_m: (number | null)[];
  lat_deg: number[];
  lon_deg: number[];
}

export interface ExportPlan {
  url: string;
  file_name: string;
  command: string;
}

/** How a trial differs from its body. */
export type Changes = Partial<Record<keyof Settings, string>>;

export const mostProfileCorners = 200;

export const pathText = (places: readonly Place[]) => places.flatMap(({ lat, lon }) => [lat, lon]).join(",");

export const changesText = (changes: Changes) =>
  Object.entries(changes)
    .map((change) => change.join("="))
    .join(",");

export const getLegend = (body: Body, layerName: string, signal: AbortSignal) =>
  getJson<Legend>(bodyUrl(body.key, `legends/${layerName}.json`, { v: body.version }), signal);

export const getPlace = (body: Body, { lat, lon }: Place, signal: AbortSignal) =>
  getJson<PlaceReport>(bodyUrl(body.key, "place.json", { lat, lon }), signal);

export const getProfile = (body: Body, corners: readonly Place[], signal: AbortSignal) =>
  getJson<Profile>(bodyUrl(body.key, "profile.json", { path: pathText(corners), samples: 300 }), signal);

export const getExportPlan = (body: Body, query: Query, signal: AbortSignal) =>
  getJson<ExportPlan>(bodyUrl(body.key, "export.json", query), signal);

export const saveTrial = (trial: Body, name: string) =>
  postJson<{ key: string; file: string }>(bodyUrl(trial.key, "save"), { name });

export function trialKey(body: Body, changes: Changes): string {
  return `${body.trial?.of ?? body.key}@${changesText({ ...body.trial?.changes, ...changes })}`;
}
