import { RotateCw, Square } from "lucide-react";
import { Link } from "react-router";

import { useSession } from "@/hooks";
import { Button, Notice, Row, Spinner } from "@/kit";
import { useActions } from "@/pages/runs/useActions";

import styles from "./Exchange.module.css";
import { Steps } from "./Steps";
import type { Unanswered } from "./useConversation";

interface Props {
  unanswered: Unanswered;
  ask: ((question: string) => void) | undefined;
}

/** The question that has no answer yet, or that will get none. */
export function Answering({ unanswered: { question, run, steps, failure, offline }, ask }: Props) {
  const { can } = useSession();
  const { cancelRun } = useActions();
  const again = (
    <Button size="small" icon={RotateCw} disabled={!ask} onClick={() => ask?.(question)}>
      Ask again
    </Button>
  );
  return (
    <article className={styles.exchange}>
      <p className={styles.question}>{question}</p>
      <Steps steps={steps} />
      {failure ? (
        <Notice tone="danger" title="No answer" action={again}>
          <p>
            {cancelRun.isSuccess && cancelRun.variables === run ? "You stopped it." : failure}{" "}
            <Link to={`/runs/${run}`}>View the run</Link>
          </p>
        </Notice>
      ) : (
        <Row className={styles.working}>
          <Spinner />
          {offline ? "The connection is lost. The answer will show once it is back." : "Working…"}
          {can("engineer") && !offline && (
            <Button
              variant="ghost"
              size="small"
              icon={Square}
              busy={cancelRun.isPending}
              onClick={() => cancelRun.mutate(run)}
            >
              Stop
            </Button>
          )}
        </Row>
      )}
    </article>
  );
}
