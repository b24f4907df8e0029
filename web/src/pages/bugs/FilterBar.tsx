import clsx from "clsx";
import { ListFilter, X } from "lucide-react";
import { type ReactNode, useState } from "react";

import { Button, Input, Row, Select } from "@/kit";
import { useTrackers } from "@/pages/repositories/queries";

import styles from "./bugs.module.css";
import { naturally, NO_SCOPE, type PickerName, PICKERS, useFieldValues } from "./filters";

/** A field that is left out has no picker. */
type Values = Partial<Record<PickerName | "since" | "until", string>>;

interface FilterBarProps {
  values: Values;
  change: (changes: Values) => void;
  /** Left out while there is nothing to clear. */
  clear?: () => void;
  /** The page's own controls, which come before the dates. */
  children?: ReactNode;
}

const USUAL: PickerName[] = ["project", "component", "release", "priority"];
const LATEST_FIRST: PickerName[] = ["release", "fix_version", "affects_version", "sprint"];
const NAMES = Object.keys(PICKERS) as PickerName[];

export function FilterBar({ values, change, clear, children }: FilterBarProps) {
  const [all, setAll] = useState(false);
  const known = useFieldValues(values.project).data;
  const trackers = useTrackers().data ?? [];

  const offered = NAMES.filter((name) => name in values);

  function optionsOf(name: PickerName): [value: string, label: string][] {
    if (name === "project") return trackers.map((one) => [one.name, one.name]);
    const names = [...new Set(PICKERS[name][1].flatMap((field) => known?.[field] ?? []))];
    const options = names.sort(naturally).map((one): [string, string] => [one, one]);
    if (LATEST_FIRST.includes(name)) options.reverse();
    if (!options.length) return [];
    if (name !== "type") return [...options, ["(none)", "(none)"]];
    const others = options.filter(([one]) => one.toLowerCase() !== "bug");
    return [["bug", "Bugs"], ["all", "Every type"], ...others];
  }

  function pick(name: PickerName, value: string) {
    // One tracker's components and releases are unknown in the next.
    const others = name === "project" && { ...NO_SCOPE, status: "", resolution: "" };
    change({ ...others, [name]: value });
  }

  return (
    <Row className={clsx(styles.filters, "no-print")} role="group" aria-label="Filters">
      {offered
        .filter((name) => all || values[name] || USUAL.includes(name))
        .map((name) => (
          <Picker
            key={name}
            label={PICKERS[name][0]}
            value={values[name] ?? ""}
            options={optionsOf(name)}
            onChange={(value) => pick(name, value)}
          />
        ))}
      {children}
      {(all || values.since || values.until) && (
        <>
          <Day label="From" value={values.since ?? ""} onChange={(since) => change({ since })} />
          <Day label="To" value={values.until ?? ""} onChange={(until) => change({ until })} />
        </>
      )}
      <Button variant="ghost" icon={ListFilter} aria-expanded={all} onClick={() => setAll(!all)}>
        {all ? "Fewer filters" : "More filters"}
      </Button>
      {clear && (
        <Button variant="ghost" icon={X} onClick={clear}>
          Clear
        </Button>
      )}
    </Row>
  );
}

interface ControlProps {
  label: string;
  value: string;
  onChange: (value: string) => void;
}

/** A field that the data lacks has no picker. A value from the address always shows. */
export function Picker({
  label,
  value,
  options,
  onChange,
}: ControlProps & { options: [string, string][] }) {
  if (!value && !options.length) return null;
  const listed = !value || options.some(([one]) => one === value);
  const all: typeof options = listed ? options : [[value, value], ...options];
  return (
    <Select
      aria-label={label}
      title={label}
      className={clsx(value && styles.set)}
      value={value}
      onChange={(event) => onChange(event.target.value)}
    >
      <option value="">{value ? "Any" : label}</option>
      {all.map(([one, text]) => (
        <option key={one} value={one}>
          {one === value ? `${label}: ${text}` : text}
        </option>
      ))}
    </Select>
  );
}

export function Day({ label, value, onChange }: ControlProps) {
  // A year that is half typed, such as 0020, stays out of the address.
  const [typed, setTyped] = useState<string>();
  return (
    <label className={styles.day}>
      {label}
      <Input
        type="date"
        className={clsx(value && styles.set)}
        min="1900-01-01"
        max="8999-12-31"
        value={typed ?? value}
        onChange={({ target }) => {
          setTyped(target.value);
          if (target.validity.valid) onChange(target.value);
        }}
        onBlur={() => setTyped(undefined)}
      />
    </label>
  );
}
