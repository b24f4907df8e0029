import type { ReactNode } from "react";

import { useTitle } from "@/hooks";

import styles from "./Doorway.module.css";

/** The frame of the pages that come before a sign-in. */
export function Doorway({
  title,
  description,
  children,
}: {
  title: string;
  description?: string;
  children: ReactNode;
}) {
  useTitle(title);
  return (
    <main className={styles.doorway}>
      <header>
        <img src="/static/icon.svg" alt="" width={40} height={40} />
        <h1>{title}</h1>
        {description && <p className="muted">{description}</p>}
      </header>
      {children}
    </main>
  );
}
