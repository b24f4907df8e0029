import clsx from "clsx";
import { type ComponentProps, createContext, type ReactNode, use, useId } from "react";

import styles from "./Field.module.css";

const ControlProps = createContext<{
  id?: string;
  "aria-describedby"?: string;
  "aria-invalid"?: boolean;
}>({});

interface FieldProps {
  label: ReactNode;
  hint?: ReactNode;
  error?: string | null;
  children: ReactNode;
}

/** Labels the Input, Textarea or Select inside it. Outside one, give those an `aria-label`. */
export function Field({ label, hint, error, children }: FieldProps) {
  const id = useId();
  const note = error || hint;
  const control = {
    id,
    "aria-describedby": note ? `${id}-note` : undefined,
    "aria-invalid": error ? true : undefined,
  };
  return (
    <div className={styles.field}>
      <label htmlFor={id}>{label}</label>
      <ControlProps value={control}>{children}</ControlProps>
      {note && (
        <p
          id={`${id}-note`}
          className={error ? styles.error : styles.hint}
          role={error ? "alert" : undefined}
        >
          {note}
        </p>
      )}
    </div>
  );
}

export function Input({ className, ...rest }: ComponentProps<"input">) {
  return <input {...use(ControlProps)} className={clsx(styles.control, className)} {...rest} />;
}

export function Textarea({ className, ...rest }: ComponentProps<"textarea">) {
  return (
    <textarea
      {...use(ControlProps)}
      className={clsx(styles.control, styles.textarea, className)}
      {...rest}
    />
  );
}

export function Select({ className, ...rest }: ComponentProps<"select">) {
  return <select {...use(ControlProps)} className={clsx(styles.control, className)} {...rest} />;
}

export function Checkbox({ label, ...rest }: { label: ReactNode } & ComponentProps<"input">) {
  return (
    <label className={styles.checkbox}>
      <input type="checkbox" {...rest} />
      <span>{label}</span>
    </label>
  );
}

/** A column of fields that never leaves the page. */
export function Form({
  onSubmit,
  className,
  ...rest
}: { onSubmit: () => void } & Omit<ComponentProps<"form">, "onSubmit">) {
  return (
    <form
      className={clsx(styles.form, className)}
      onSubmit={(event) => {
        event.preventDefault();
        onSubmit();
      }}
      {...rest}
    />
  );
}
