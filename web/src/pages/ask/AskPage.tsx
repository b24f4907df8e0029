import { History, SquarePen } from "lucide-react";
import { useEffect, useRef, useState } from "react";
import { useParams } from "react-router";

import { statusOf } from "@/api/errors";
import { useTitle } from "@/hooks";
import { Button, ButtonLink, Dialog, Empty, Loaded } from "@/kit";

import { Answering } from "./Answering";
import styles from "./Ask.module.css";
import { Composer } from "./Composer";
import { Examples } from "./Examples";
import { Exchange } from "./Exchange";
import { Threads } from "./Threads";
import { useConversation } from "./useConversation";

export default function AskPage() {
  const id = useParams().thread;
  const { thread, turns, unanswered, send, sending, busy, refusal } = useConversation(id);
  const [listing, setListing] = useState(false);
  const title = thread.data?.title ?? unanswered?.question ?? "Ask";
  useTitle(title);

  // The newest exchange is shown from its start, since a long answer is read from the top.
  const log = useRef<HTMLDivElement>(null);
  const newest = `${id} ${turns.length} ${unanswered?.steps.length}`;
  useEffect(() => {
    log.current?.lastElementChild?.scrollIntoView({ block: "start" });
  }, [newest]);

  const ask = busy ? undefined : send;
  const exchanges = (
    <div ref={log} className={styles.log} role="log" aria-label="Conversation">
      {turns.map((turn, index) => (
        <Exchange
          key={`${id} ${index}`}
          turn={turn}
          later={turns.slice(index + 1)}
          isLast={index === turns.length - 1 && !unanswered}
          ask={ask}
        />
      ))}
      {unanswered && <Answering unanswered={unanswered} ask={ask} />}
    </div>
  );
  const missing = statusOf(thread.error) === 404;

  return (
    <div className={styles.layout}>
      <div className={styles.column}>
        <header className={styles.header}>
          <h1 className="truncate">{title}</h1>
          <Button
            className={styles.history}
            variant="ghost"
            icon={History}
            aria-label="Past threads"
            title="Past threads"
            onClick={() => setListing(true)}
          />
          {id && (
            <ButtonLink to="/ask" icon={SquarePen} size="small">
              New thread
            </ButtonLink>
          )}
        </header>
        <div className={styles.body}>
          {!id ? (
            <Examples ask={ask} />
          ) : missing ? (
            <Empty
              title="You have no such thread"
              action={<ButtonLink to="/ask">Ask a question</ButtonLink>}
            >
              A thread opens only for the person who started it.
            </Empty>
          ) : (
            <Loaded query={{ ...thread, data: thread.data ?? unanswered }}>
              {() => exchanges}
            </Loaded>
          )}
        </div>
        {!missing && (
          <Composer
            thread={id}
            send={send}
            sending={sending}
            busy={busy}
            error={refusal}
            asked={turns.at(-1)?.status === "needs_input"}
          />
        )}
      </div>
      <aside className={styles.side} aria-label="Past threads">
        <Threads />
      </aside>
      <Dialog open={listing} onClose={() => setListing(false)} title="Past threads">
        <Threads onChosen={() => setListing(false)} />
      </Dialog>
    </div>
  );
}
