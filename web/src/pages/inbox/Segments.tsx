import styles from "./Proposal.module.css";

interface Props<Value> {
  label: string;
  value: Value;
  options: [value: Value, name: string][];
  onChange: (value: Value) => void;
}

/** One choice of a few. Unlike radio buttons, moving through them chooses nothing. */
export function Segments<Value extends string>({ label, value, options, onChange }: Props<Value>) {
  return (
    <div className={styles.segments} role="group" aria-label={label}>
      {options.map(([option, name]) => (
        <button
          key={option}
          type="button"
          aria-pressed={option === value}
          onClick={() => onChange(option)}
        >
          {name}
        </button>
      ))}
    </div>
  );
}
