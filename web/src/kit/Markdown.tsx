import ReactMarkdown, { type Components } from "react-markdown";
import remarkGfm from "remark-gfm";

import { SafeLink } from "./Display";
import styles from "./Markdown.module.css";

const components: Components = {
  a: ({ href, children }) => <SafeLink href={href}>{children}</SafeLink>,
  // Loading an image would tell its host who reads the text, and whatever its address holds.
  img: ({ alt }) => <span className="muted">[image{alt ? `: ${alt}` : ""}]</span>,
  input: ({ checked }) => <span>{checked ? "☑" : "☐"}</span>,
  pre: ({ children }) => (
    <pre role="group" aria-label="Code" tabIndex={0}>
      {children}
    </pre>
  ),
  table: ({ children }) => (
    <div className={styles.scroller} role="group" aria-label="Table" tabIndex={0}>
      <table>{children}</table>
    </div>
  ),
  // The page owns the first two levels.
  h1: "h3",
  h2: "h3",
};

/** For text that anyone may have written. HTML in it shows as text. */
export function Markdown({ children }: { children: string }) {
  return (
    <div className={styles.markdown}>
      <ReactMarkdown remarkPlugins={[remarkGfm]} components={components}>
        {children}
      </ReactMarkdown>
    </div>
  );
}
