import { Menu as Base } from "@base-ui/react/menu";
import clsx from "clsx";
import { Check, type LucideIcon } from "lucide-react";
import type { ReactElement, ReactNode } from "react";

import styles from "./Overlay.module.css";

interface MenuProps {
  /** A button. */
  trigger: ReactElement<Record<string, unknown>>;
  align?: "start" | "end";
  children: ReactNode;
}

export function Menu({ trigger, align = "end", children }: MenuProps) {
  return (
    <Base.Root>
      <Base.Trigger render={trigger} />
      <Base.Portal>
        <Base.Positioner align={align} sideOffset={4}>
          <Base.Popup className={styles.menu}>{children}</Base.Popup>
        </Base.Positioner>
      </Base.Portal>
    </Base.Root>
  );
}

interface ItemProps {
  onClick: () => void;
  icon?: LucideIcon;
  danger?: boolean;
  disabled?: boolean;
  children: ReactNode;
}

export function MenuItem({ icon: Icon, danger, children, ...rest }: ItemProps) {
  return (
    <Base.Item className={clsx(styles.item, danger && styles.danger)} {...rest}>
      {Icon && <Icon />}
      {children}
    </Base.Item>
  );
}

interface ChoiceProps<Value> {
  label: string;
  value: Value;
  onChange: (value: Value) => void;
  options: { value: Value; label: string; icon?: LucideIcon }[];
}

export function MenuChoice<Value extends string>({
  label,
  value,
  onChange,
  options,
}: ChoiceProps<Value>) {
  return (
    <Base.Group>
      <Base.GroupLabel className={styles.label}>{label}</Base.GroupLabel>
      <Base.RadioGroup value={value} onValueChange={(next: Value) => onChange(next)}>
        {options.map(({ icon: Icon, ...option }) => (
          <Base.RadioItem key={option.value} value={option.value} className={styles.item}>
            {Icon && <Icon />}
            {option.label}
            <Base.RadioItemIndicator className={styles.tick}>
              <Check />
            </Base.RadioItemIndicator>
          </Base.RadioItem>
        ))}
      </Base.RadioGroup>
    </Base.Group>
  );
}

export function MenuSeparator() {
  return <Base.Separator className={styles.separator} />;
}
