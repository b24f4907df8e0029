import { Keyboard } from "lucide-react";
import { useState } from "react";

import { useHotkeys } from "@/hooks";
import { Button, Dialog, Kbd } from "@/kit";

import styles from "./Inbox.module.css";

export const MOD = /Mac|iPhone|iPad/.test(navigator.userAgent) ? "⌘" : "Ctrl";

export type Shortcut = [keys: string[], does: string];

/** A button, and the `?` key, that list a page's keys. */
export function Shortcuts({ shortcuts }: { shortcuts: Shortcut[] }) {
  const [open, setOpen] = useState(false);
  useHotkeys({ "?": () => setOpen(true) });
  return (
    <>
      <Button
        variant="ghost"
        icon={Keyboard}
        className={styles.desktop}
        aria-label="Keyboard shortcuts"
        title="Keyboard shortcuts (?)"
        onClick={() => setOpen(true)}
      />
      <Dialog open={open} onClose={() => setOpen(false)} title="Keyboard shortcuts">
        <dl className={styles.shortcuts}>
          {shortcuts.map(([keys, does]) => (
            <div key={does}>
              <dt>{does}</dt>
              <dd>
                {keys.map((key) => (
                  <Kbd key={key}>{key}</Kbd>
                ))}
              </dd>
            </div>
          ))}
        </dl>
      </Dialog>
    </>
  );
}

/** Moves the focus among the elements that have `data-stop`, in the page's order. */
export function step(by: 1 | -1, block: ScrollLogicalPosition = "nearest"): void {
  const stops = [...document.querySelectorAll<HTMLElement>("[data-stop]")];
  let at = stops.findIndex((stop) => stop.contains(document.activeElement));
  if (at < 0) at = stops.findIndex((stop) => stop.dataset.stop === "current");
  const next = stops[at < 0 ? 0 : Math.min(Math.max(at + by, 0), stops.length - 1)];
  next?.focus({ preventScroll: true });
  next?.scrollIntoView({ block });
}
