import clsx from "clsx";
import { Activity, Bug, FolderGit2, Inbox, MessageSquare, Settings } from "lucide-react";
import { useRef } from "react";
import { Link, Outlet, ScrollRestoration, useLocation, useNavigation } from "react-router";

import styles from "./Shell.module.css";
import { useInboxCount } from "./useInboxCount";
import { UserMenu } from "./UserMenu";

const AREAS = [
  { area: "inbox", label: "Inbox", icon: Inbox },
  { area: "bugs", label: "Bugs", icon: Bug },
  { area: "ask", label: "Ask", icon: MessageSquare },
  { area: "runs", label: "Runs", icon: Activity },
  { area: "repositories", label: "Repositories", icon: FolderGit2 },
  { area: "settings", label: "Settings", icon: Settings },
];

export function Shell() {
  const current = useLocation().pathname.split("/")[1] || "inbox";
  const waiting = useNavigation().state !== "idle";
  const count = useInboxCount();
  const main = useRef<HTMLElement>(null);
  return (
    <div className={styles.shell}>
      <a
        href="#main"
        className={styles.skip}
        onClick={(event) => {
          event.preventDefault();
          main.current?.focus();
        }}
      >
        Skip to the content
      </a>
      <header className={clsx(styles.sidebar, "no-print")}>
        <Link to="/" className={styles.brand}>
          <img src="/static/icon.svg" alt="" width={22} height={22} />
          byleave
        </Link>
        <nav aria-label="Main" className={styles.nav}>
          {AREAS.map(({ area, label, icon: Icon }) => (
            <Link key={area} to={`/${area}`} aria-current={area === current ? "page" : undefined}>
              <Icon />
              {label}
              {area === "inbox" && count && (
                <span className={styles.count}>
                  {count}
                  <span className="visually-hidden"> open</span>
                </span>
              )}
            </Link>
          ))}
        </nav>
        <UserMenu />
      </header>
      <main id="main" ref={main} tabIndex={-1} className={styles.main} aria-busy={waiting}>
        <Outlet />
      </main>
      <ScrollRestoration />
    </div>
  );
}
