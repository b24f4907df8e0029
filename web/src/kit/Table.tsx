import clsx from "clsx";
import type { ReactNode } from "react";

import styles from "./Table.module.css";

export interface Column<Item> {
  header: string;
  cell: (item: Item) => ReactNode;
  numeric?: boolean;
  /** The header is for screen readers only, as for a column of buttons. */
  unlabelled?: boolean;
}

interface TableProps<Item> {
  label: string;
  columns: Column<Item>[];
  items: readonly Item[];
  keyOf: (item: Item, index: number) => string | number;
  /** On a phone, each row stacks its cells, or the table scrolls sideways. */
  phone?: "stack" | "scroll";
}

export function Table<Item>({ label, columns, items, keyOf, phone = "stack" }: TableProps<Item>) {
  const classOf = (column: Column<Item>) =>
    clsx(column.numeric && styles.numeric, column.unlabelled && styles.unlabelled);
  return (
    <div className={styles.scroller} role="group" aria-label={label} tabIndex={0}>
      <table className={clsx(styles.table, phone === "stack" && styles.stack)} aria-label={label}>
        <thead>
          <tr>
            {columns.map((column) => (
              <th key={column.header} scope="col" className={classOf(column)}>
                <span className={clsx(column.unlabelled && "visually-hidden")}>
                  {column.header}
                </span>
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {items.map((item, index) => (
            <tr key={keyOf(item, index)}>
              {columns.map((column) => (
                <td key={column.header} data-label={column.header} className={classOf(column)}>
                  <div>{column.cell(item)}</div>
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
