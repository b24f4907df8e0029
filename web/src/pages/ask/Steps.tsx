import { Check, X } from "lucide-react";

import { api, type Schemas } from "@/api/client";
import { formatSeconds, Loaded, sentenceCase } from "@/kit";
import { detailOf } from "@/pages/runs/wording";

import styles from "./Exchange.module.css";

export function Steps({ steps }: { steps: Schemas["Step"][] }) {
  if (!steps.length) return null;
  return (
    <ol className={styles.steps} aria-label="Steps">
      {steps.map((step, index) => (
        <li key={index} data-failed={Boolean(step.error)}>
          {step.error ? <X /> : <Check />}
          <span className="truncate" title={step.error ?? detailOf(step)}>
            <strong>{sentenceCase(step.agent)}</strong>{" "}
            <span className="mono">{step.tool ?? step.model}</span> {step.error ?? detailOf(step)}
          </span>
          <span className="numeric">{formatSeconds(step.seconds)}</span>
        </li>
      ))}
    </ol>
  );
}

export function StepsOfRun({ run }: { run: string }) {
  const query = api.useQuery("get", "/api/v1/runs/{run}", { params: { path: { run } } });
  return (
    <Loaded query={query}>
      {({ steps }) =>
        steps.length ? <Steps steps={steps} /> : <p className="muted">It took no step.</p>
      }
    </Loaded>
  );
}
