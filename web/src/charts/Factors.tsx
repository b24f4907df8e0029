import { Link } from "react-router";

import type { Schemas } from "@/api/client";
import { formatNumber, formatPercent, plural, sentenceCase } from "@/kit";

import { bugAddress } from "./addresses";
import styles from "./charts.module.css";
import { Legend, Swatch } from "./Legend";

type Factor = Schemas["Factor"];

const SIGNS = { label: "Signs, such as a crash", colour: "var(--chart-4)", names: [] as string[] };
const KINDS = [
  { label: "Recent inflow", colour: "var(--chart-1)", names: ["inflow"] },
  { label: "Priority and severity", colour: "var(--chart-2)", names: ["priority and severity"] },
  SIGNS,
  { label: "Age", colour: "var(--chart-3)", names: ["age"] },
  {
    label: "Not started or reopened",
    colour: "var(--chart-5)",
    names: ["not started", "reopened"],
  },
];

const kindOf = (factor: Factor) => KINDS.find((kind) => kind.names.includes(factor.name)) ?? SIGNS;
const pointsOf = (factors: Factor[]) => factors.reduce((sum, factor) => sum + factor.points, 0);

export function FactorLegend({ factors }: { factors: Factor[] }) {
  return <Legend entries={KINDS.filter((kind) => factors.some((one) => kindOf(one) === kind))} />;
}

/** A score out of 100, split by each kind of factor's share of its points. */
export function ScoreBar({ score, factors }: { score: number | null; factors: Factor[] }) {
  const whole = pointsOf(factors);
  return (
    <span className={styles.track} aria-hidden>
      {KINDS.map((kind) => {
        const points = pointsOf(factors.filter((one) => kindOf(one) === kind));
        if (!score || !points) return null;
        const width = `${(score * points) / whole}%`;
        return <span key={kind.label} style={{ width, background: kind.colour }} />;
      })}
    </span>
  );
}

/** For paper, where nothing can be opened. */
export function FactorLine({ factors }: { factors: Factor[] }) {
  const whole = pointsOf(factors);
  const shares = factors
    .filter((factor) => factor.points >= whole / 100)
    .map((factor) => `${sentenceCase(factor.name)} ${formatPercent(factor.points / whole)}`);
  return <p className={styles.printed}>{shares.join(" · ")}</p>;
}

/** `ofOne` is for a single bug's factors, which need not name it. */
export function FactorList({ factors, ofOne }: { factors: Factor[]; ofOne?: boolean }) {
  const whole = pointsOf(factors) || 1;
  return (
    <ul className={styles.factors} aria-label="Factors">
      {factors.map((factor) => (
        <li key={factor.name}>
          <span>
            <Swatch colour={kindOf(factor).colour} /> {sentenceCase(factor.name)}
          </span>
          <span className={styles.sources}>
            {!ofOne && plural(factor.bugs, "bug")}
            {!ofOne &&
              factor.keys.slice(0, 2).map((key) => (
                <Link key={key} to={bugAddress(key)}>
                  {key}
                </Link>
              ))}
          </span>
          <span className="numeric" title={`${formatNumber(factor.points, 2)} points`}>
            {formatPercent(factor.points / whole)}
          </span>
        </li>
      ))}
    </ul>
  );
}
