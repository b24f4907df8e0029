import type { LucideIcon } from "lucide-react";
import type { ReactNode } from "react";

import { Row } from "@/kit";

import styles from "./Repositories.module.css";

export function Entries({ label, children }: { label: string; children: ReactNode }) {
  return (
    <ul className={styles.entries} aria-label={label}>
      {children}
    </ul>
  );
}

interface EntryProps {
  icon: LucideIcon;
  title: ReactNode;
  badges?: ReactNode;
  about: ReactNode;
  actions?: ReactNode;
  /** Notices, across the whole row. */
  children?: ReactNode;
}

export function Entry({ icon: Icon, title, badges, about, actions, children }: EntryProps) {
  return (
    <li className={styles.entry}>
      <span className={styles.tile}>
        <Icon />
      </span>
      <div className={styles.entryText}>
        <Row>
          <span className={styles.name}>{title}</span>
          {badges}
        </Row>
        <p className="muted">{about}</p>
      </div>
      {actions && <Row>{actions}</Row>}
      <div className={styles.below}>{children}</div>
    </li>
  );
}
