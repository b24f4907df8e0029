import clsx from "clsx";
import { Check, Copy } from "lucide-react";
import { useState } from "react";

import { Button } from "./Button";
import styles from "./Display.module.css";
import { toastError } from "./Toast";

export function CopyButton({ text, label = "Copy" }: { text: string; label?: string }) {
  const [copied, setCopied] = useState(false);

  async function copy() {
    try {
      await navigator.clipboard.writeText(text);
      setCopied(true);
      setTimeout(() => setCopied(false), 1500);
    } catch {
      // A page served over plain HTTP has no clipboard.
      toastError(new Error("The browser refused to copy; select the text and copy it yourself."));
    }
  }

  const name = copied ? "Copied" : label;
  return (
    <Button
      variant="ghost"
      size="small"
      icon={copied ? Check : Copy}
      aria-label={name}
      title={name}
      onClick={() => void copy()}
    />
  );
}

interface CodeBlockProps {
  /** What the text is, such as "API token". */
  label: string;
  text: string;
  wrap?: boolean;
}

export function CodeBlock({ label, text, wrap }: CodeBlockProps) {
  return (
    <div className={styles.code}>
      <pre className={clsx(wrap && styles.wrap)} role="group" aria-label={label} tabIndex={0}>
        <code>{text}</code>
      </pre>
      <CopyButton text={text} label={`Copy ${label}`} />
    </div>
  );
}
