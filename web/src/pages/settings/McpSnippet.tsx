import { api } from "@/api/client";
import { useUrlFilters } from "@/hooks";
import { CodeBlock, Field, Loaded, Select, Stack } from "@/kit";

import styles from "./Settings.module.css";

const NAMES: Record<string, string> = {
  "claude-code": "Claude Code",
  codex: "Codex",
  cursor: "Cursor",
  gemini: "Gemini CLI",
  vscode: "VS Code",
  windsurf: "Windsurf",
};

export function McpSnippet() {
  const [{ client }, change] = useUrlFilters({ client: "" });
  return (
    <Loaded query={api.useQuery("get", "/api/v1/mcp-clients")}>
      {({ items }) => {
        const chosen = items.find((each) => each.name === client) ?? items[0];
        if (!chosen) return null;
        return (
          <Stack gap={3}>
            <div className={styles.column}>
              <Field label="Client">
                <Select
                  value={chosen.name}
                  onChange={(event) => change({ client: event.target.value })}
                >
                  {items.map(({ name }) => (
                    <option key={name} value={name}>
                      {NAMES[name] ?? name}
                    </option>
                  ))}
                </Select>
              </Field>
            </div>
            <p className={styles.small}>{chosen.advice}</p>
            <CodeBlock label="client settings" text={chosen.config} />
          </Stack>
        );
      }}
    </Loaded>
  );
}
