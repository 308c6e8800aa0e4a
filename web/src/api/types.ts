// The JSON of docs/atlas-api.md.

export type Ability = "edit" | "place" | "profile" | "export" | "trial" | "save";
export type Abilities = Partial<Record<Ability, boolean>>;

export interface Fact {
  label: string;
  text: string;
}

/** A body as the catalogue lists it. */
export interface BodyEntry {
  key: string;
  id: string;
  name: string;
  system: string;
  parent: string | null;
  version: string;
  kind: "simulated" | "world" | "site" | "pack" | "raster" | "contours";
  planet_class: string | null;
  description: string;
  radius_m: number | null;
  population: number | null;
  notes: string;
  error: string | null;
  facts: Fact[];
}

export interface StarSystem {
  name: string;
  star: { type: string; color: string } | null;
  bodies: BodyEntry[];
}

export interface Atlas {
  format: number;
  title: string;
  is_static: boolean;
  can: Abilities;
  problems: string[];
  systems: StarSystem[];
}

export interface Layer {
  id: string;
  name: string;
  max_zoom: number;
  has_months: boolean;
  has_legend: boolean;
}

export interface NamedPlace {
  kind: string;
  name: string;
  lat_deg: number;
  lon_deg: number;
  width_m: number;
}

export interface Engine {
  id: string;
  name: string;
  sizes: number[];
  size: number;
}

export interface Settings {
  seed: number;
  planet_class: string;
  sea_rise_m: number;
  axial_tilt: number;
}

/** Where a static copy has deeper tiles than elsewhere. */
export interface CloseUp {
  west_deg: number;
  south_deg: number;
  east_deg: number;
  north_deg: number;
  max_zoom: number;
  layers: string[];
}

/** A body once it is opened. */
export interface Body extends BodyEntry {
  radius_m: number;
  flattening: number;
  has_ground: boolean;
  has_sea: boolean;
  has_climate: boolean;
  lowest_m: number;
  highest_m: number;
  sky_color: string | null;
  has_orbit_picture: boolean;
  cloud_color: string;
  rings: { inner_m: number; outer_m: number; colors: string[] } | null;
  close_ups: CloseUp[];
  can: Abilities;
  heights: { samples: number; max_zoom: number } | null;
  layers: Layer[];
  places: NamedPlace[];
  home: NamedPlace | null;
  exports: { max_size: number; max_width_km: number; layers: string[]; engines: Engine[] } | null;
  settings: Settings | null;
  classes: string[];
  trial: { of: string; changes: Record<string, string> } | null;
  warnings: string[];
}
