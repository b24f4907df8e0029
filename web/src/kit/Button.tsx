import clsx from "clsx";
import { LoaderCircle, type LucideIcon } from "lucide-react";
import type { ComponentProps } from "react";
import { Link, type LinkProps } from "react-router";

import styles from "./Button.module.css";

interface Look {
  variant?: "default" | "primary" | "danger" | "ghost";
  size?: "normal" | "small";
  /** With no children, give an `aria-label`. */
  icon?: LucideIcon;
}

function classOf(variant: Look["variant"], size: Look["size"], iconOnly: boolean) {
  return clsx(
    styles.button,
    variant && styles[variant],
    size && styles[size],
    iconOnly && styles.square,
  );
}

/** While `busy` it ignores presses but keeps the focus. */
export function Button({
  variant,
  size,
  icon: Icon,
  busy,
  className,
  children,
  onClick,
  ...rest
}: Look & { busy?: boolean } & ComponentProps<"button">) {
  return (
    <button
      type="button"
      className={clsx(classOf(variant, size, !children), className)}
      aria-disabled={busy || undefined}
      onClick={busy ? (event) => event.preventDefault() : onClick}
      {...rest}
    >
      {busy ? <LoaderCircle className={styles.spinner} /> : Icon && <Icon />}
      {children}
    </button>
  );
}

export function ButtonLink({
  variant,
  size,
  icon: Icon,
  className,
  children,
  ...rest
}: Look & LinkProps) {
  return (
    <Link className={clsx(classOf(variant, size, !children), className)} {...rest}>
      {Icon && <Icon />}
      {children}
    </Link>
  );
}

export function Spinner() {
  return <LoaderCircle className={styles.spinner} />;
}
