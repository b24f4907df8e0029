import { Dialog as Base } from "@base-ui/react/dialog";
import clsx from "clsx";
import { X } from "lucide-react";
import type { ReactNode } from "react";

import { Button } from "./Button";
import styles from "./Overlay.module.css";
import { ErrorNotice } from "./States";

interface DialogProps {
  open: boolean;
  /** Without it, the user cannot dismiss the dialog. */
  onClose?: () => void;
  title: string;
  description?: ReactNode;
  wide?: boolean;
  children?: ReactNode;
}

/** A click outside does not close it, so that a slip loses no typed text. */
export function Dialog({ open, onClose, title, description, wide, children }: DialogProps) {
  return (
    <Base.Root open={open} onOpenChange={(next) => next || onClose?.()} disablePointerDismissal>
      <Base.Portal>
        <Base.Backdrop className={styles.backdrop} />
        <Base.Popup className={clsx(styles.dialog, wide && styles.wide)}>
          <div className={styles.heading}>
            <Base.Title>{title}</Base.Title>
            {description && <Base.Description className="muted">{description}</Base.Description>}
          </div>
          {children}
          {onClose && (
            <Button
              className={styles.close}
              variant="ghost"
              size="small"
              icon={X}
              aria-label="Close"
              onClick={onClose}
            />
          )}
        </Base.Popup>
      </Base.Portal>
    </Base.Root>
  );
}

export function DialogActions({ children }: { children: ReactNode }) {
  return <div className={styles.actions}>{children}</div>;
}

interface ConfirmProps extends DialogProps {
  onClose: () => void;
  /** The verb on the button. */
  action: string;
  onConfirm: () => void;
  danger?: boolean;
  busy?: boolean;
  error?: unknown;
}

export function Confirm({
  action,
  onConfirm,
  danger,
  busy,
  error,
  children,
  ...dialog
}: ConfirmProps) {
  return (
    <Dialog {...dialog}>
      {children}
      <ErrorNotice error={error} />
      <DialogActions>
        <Button onClick={dialog.onClose}>Cancel</Button>
        <Button variant={danger ? "danger" : "primary"} busy={busy} onClick={onConfirm}>
          {action}
        </Button>
      </DialogActions>
    </Dialog>
  );
}
