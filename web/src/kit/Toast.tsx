import { Toast } from "@base-ui/react/toast";
import { CircleAlert, CircleCheck, X } from "lucide-react";

import { messageOf } from "@/api/errors";

import { Button } from "./Button";
import styles from "./Overlay.module.css";

const queue = Toast.createToastManager();

export function toast(title: string): void {
  queue.add({ title });
}

export function toastError(error: unknown): void {
  queue.add({ title: messageOf(error), type: "error", timeout: 12_000 });
}

function ToastList() {
  return Toast.useToastManager().toasts.map((each) => (
    <Toast.Root key={each.id} toast={each} className={styles.toast}>
      {each.type === "error" ? (
        <CircleAlert className={styles.danger} />
      ) : (
        <CircleCheck className={styles.success} />
      )}
      <Toast.Title render={<p />} />
      <Toast.Close
        aria-hidden={false}
        render={<Button variant="ghost" size="small" icon={X} aria-label="Dismiss" />}
      />
    </Toast.Root>
  ));
}

export function Toasts() {
  return (
    <Toast.Provider toastManager={queue}>
      <Toast.Portal>
        <Toast.Viewport className={styles.toasts}>
          <ToastList />
        </Toast.Viewport>
      </Toast.Portal>
    </Toast.Provider>
  );
}
