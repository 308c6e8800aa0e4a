// Preact writes every string as text, so no name can become markup.
import type { ButtonHTMLAttributes, ComponentChildren, InputHTMLAttributes, Ref } from "preact";
import { useId } from "preact/hooks";
import { Icon, type IconName } from "./Icon";

type ButtonProps = Omit<ButtonHTMLAttributes, "icon" | "class">;

export function Button({
  kind,
  icon,
  children,
  ...rest
}: ButtonProps & {
  kind?: "primary" | "quiet" | "danger";
  icon?: IconName;
}) {
  return (
    <button type="button" class={`button ${kind ?? ""}`} {...rest}>
      {icon && <Icon name={icon} />}
      {children}
    </button>
  );
}

export function IconButton({ icon, label, ...rest }: ButtonProps & { icon: IconName; label: string }) {
  return (
    <button type="button" class="button quiet square" aria-label={label} title={label} {...rest}>
      <Icon name={icon} />
    </button>
  );
}

/** A label over an input, select or textarea. */
export function Field({ label, children }: { label: string; children: ComponentChildren }) {
  return (
    <label class="field">
      <span>{label}</span>
      {children}
    </label>
  );
}

export function SearchBox({
  label,
  onText,
  inputRef,
  ...rest
}: InputHTMLAttributes & {
  label: string;
  onText: (text: string) => void;
  inputRef?: Ref<HTMLInputElement>;
}) {
  return (
    <div class="search-box">
      <Icon name="search" />
      <input
        type="search"
        aria-label={label}
        placeholder={label}
        autocomplete="off"
        spellcheck={false}
        ref={inputRef}
        onInput={(event) => onText(event.currentTarget.value)}
        {...rest}
      />
    </div>
  );
}

/** A choice of a few, side by side. They are radio buttons, so the arrow keys work. */
export function Segmented<T extends string>({
  label,
  options,
  value,
  onChange,
}: {
  label: string;
  options: readonly { value: T; label: string }[];
  value: T;
  onChange: (value: T) => void;
}) {
  const group = useId();
  return (
    <div class="segmented" role="radiogroup" aria-label={label}>
      {options.map((option) => (
        <label key={option.value}>
          <input
            type="radio"
            name={group}
            checked={option.value === value}
            onChange={() => onChange(option.value)}
          />
          {option.label}
        </label>
      ))}
    </div>
  );
}

/** A remark inside a page or panel. */
export function Notice({
  kind = "info",
  children,
}: {
  kind?: "info" | "warning" | "error";
  children: ComponentChildren;
}) {
  return (
    <div class={`notice ${kind}`} role={kind === "info" ? "status" : "alert"}>
      <Icon name={kind === "info" ? "info" : "warning"} />
      <div>{children}</div>
    </div>
  );
}

export function Loading({ text }: { text: string }) {
  return (
    <p class="loading" role="status">
      <span class="spinner" />
      {text}
    </p>
  );
}

/** Stands in for content that is missing or has failed. Its children are what the user can do next. */
export function Message({
  title,
  text,
  isError = false,
  children,
}: {
  title: string;
  text: ComponentChildren;
  isError?: boolean;
  children?: ComponentChildren;
}) {
  return (
    <div class="message" role={isError ? "alert" : "status"}>
      <span class={`crescent ${isError ? "error" : ""}`} />
      <h2>{title}</h2>
      <p>{text}</p>
      {children && <div class="row">{children}</div>}
    </div>
  );
}
