import { useEffect, useEffectEvent } from "react";

const TYPING = "input:not([type=checkbox], [type=radio]), textarea, select, [contenteditable]";
const OVERLAY = "[role=dialog], [role=alertdialog], [role=menu]";
const PRESSABLE = "a, button, summary, input";

interface Options {
  enabled?: boolean;
  /** For the keys of a dialog. All others rest while a dialog or a menu has the focus. */
  inDialog?: boolean;
}

/**
 * Keys are named as in `KeyboardEvent.key` ("j", "A", "?", "Escape"), with "mod+" for Ctrl or Cmd.
 * While the user types, only Escape and "mod+" keys count.
 */
export function useHotkeys(
  keys: Record<string, (() => void) | undefined>,
  { enabled = true, inDialog = false }: Options = {},
): void {
  const onKey = useEffectEvent((event: KeyboardEvent) => {
    if (event.defaultPrevented || event.isComposing || event.altKey) return;
    const within = (selector: string) =>
      event.target instanceof Element && event.target.closest(selector) !== null;
    const mod = event.ctrlKey || event.metaKey;
    if (within(OVERLAY) !== inDialog) return;
    if (!mod && event.key !== "Escape" && within(TYPING)) return;
    if (!mod && ["Enter", " "].includes(event.key) && within(PRESSABLE)) return;
    const act = keys[mod ? `mod+${event.key}` : event.key];
    if (act) {
      event.preventDefault();
      act();
    }
  });
  useEffect(() => {
    if (!enabled) return;
    const listener = (event: KeyboardEvent) => onKey(event);
    window.addEventListener("keydown", listener);
    return () => window.removeEventListener("keydown", listener);
  }, [enabled]);
}
