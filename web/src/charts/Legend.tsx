import styles from "./charts.module.css";

export function Swatch({ colour }: { colour: string }) {
  return <span className={styles.swatch} style={{ background: colour }} />;
}

export function Legend({ entries }: { entries: { label: string; colour: string }[] }) {
  return (
    <ul className={styles.legend}>
      {entries.map(({ label, colour }) => (
        <li key={label}>
          <Swatch colour={colour} />
          {label}
        </li>
      ))}
    </ul>
  );
}
