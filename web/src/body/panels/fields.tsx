import { useState } from "preact/hooks";
import { Field } from "../../ui/controls";

interface NumberProps {
  label: string;
  value: number;
  min: number;
  max: number;
  onValue: (value: number) => void;
}

/** Passes on only numbers that are within its limits, and leaves half-typed text alone. */
export function NumberField({
  label,
  value,
  min,
  max,
  onValue,
  isWhole = false,
}: NumberProps & { isWhole?: boolean }) {
  const [typed, setTyped] = useState<{ text: string; isValid: boolean; value: number }>();
  const current = typed?.value === value ? typed : undefined;
  return (
    <Field label={label}>
      <input
        type="number"
        required
        min={min}
        max={max}
        step={isWhole ? 1 : "any"}
        value={current?.text ?? value}
        aria-invalid={current?.isValid === false}
        title={`From ${min} to ${max}`}
        onInput={({ currentTarget: input }) => {
          const isValid = input.validity.valid;
          setTyped({ text: input.value, isValid, value: isValid ? input.valueAsNumber : value });
          if (isValid) onValue(input.valueAsNumber);
        }}
        onBlur={() => setTyped(undefined)}
      />
    </Field>
  );
}

/** Passes on a value when it is let go. */
export function Slider({
  label,
  value,
  min,
  max,
  step,
  show,
  onValue,
}: NumberProps & { step: number; show: (value: number) => string }) {
  const [held, setHeld] = useState<number>();
  return (
    <label class="field slider">
      <span>
        {label} <b aria-hidden="true">{show(held ?? value)}</b>
      </span>
      <input
        type="range"
        min={min}
        max={max}
        step={step}
        value={held ?? value}
        aria-valuetext={show(held ?? value)}
        onInput={(event) => setHeld(event.currentTarget.valueAsNumber)}
        onChange={(event) => {
          setHeld(undefined);
          onValue(event.currentTarget.valueAsNumber);
        }}
      />
    </label>
  );
}

export function Choice({
  label,
  value,
  options,
  onValue,
}: {
  label: string;
  value: string;
  options: readonly (readonly [value: string, name: string])[];
  onValue: (value: string) => void;
}) {
  return (
    <Field label={label}>
      <select value={value} onChange={(event) => onValue(event.currentTarget.value)}>
        {options.map(([id, name]) => (
          <option key={id} value={id}>
            {name}
          </option>
        ))}
      </select>
    </Field>
  );
}

/** As "Gas giant" for "gas_giant". */
export const inWords = (id: string) => id.charAt(0).toUpperCase() + id.slice(1).replaceAll("_", " ");
