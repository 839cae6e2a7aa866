// The difficulties of both games, as options for a picker.

import controls from "../generated/roll.json";

export const RD_OPTIONS = controls.difficulties.map(({ rd, name }) => ({
  value: rd,
  label: `${rd} ${name}`,
}));

export const COLUMN_OPTIONS = controls.table.columns.map(({ key, name }) => ({
  value: key,
  label: name,
}));
