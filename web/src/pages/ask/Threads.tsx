import { NavLink } from "react-router";

import { client } from "@/api/client";
import { usePages } from "@/hooks";
import { Loaded, LoadMore, Time } from "@/kit";

import styles from "./Ask.module.css";

export function Threads({ onChosen }: { onChosen?: () => void }) {
  const { query, items } = usePages("/api/v1/threads", null, (cursor, signal) =>
    client.GET("/api/v1/threads", { params: { query: { cursor } }, signal }),
  );
  return (
    <nav aria-label="Threads" className={styles.threads}>
      {!onChosen && <h2>Past threads</h2>}
      <Loaded query={query} quiet>
        {() =>
          items.length ? (
            items.map((thread) => (
              <NavLink
                key={thread.id}
                to={`/ask/${thread.id}`}
                title={thread.title}
                onClick={onChosen}
              >
                <span className="truncate">{thread.title}</span>
                <Time value={thread.updated_at} />
              </NavLink>
            ))
          ) : (
            <p>Your questions will be kept here. Only you can read them.</p>
          )
        }
      </Loaded>
      <LoadMore query={query} />
    </nav>
  );
}
