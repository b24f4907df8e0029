import { ChevronRight, SearchX } from "lucide-react";

import { api, client, type Schemas } from "@/api/client";
import { useWholeList } from "@/hooks/useWholeList";
import {
  Badge,
  Card,
  type Column,
  Empty,
  Facts,
  Input,
  Loaded,
  Row,
  sentenceCase,
  Stack,
  Table,
} from "@/kit";

import styles from "./Settings.module.css";
import { useTypedFilters } from "./useTypedFilters";

type Agent = Schemas["AgentEntry"];
type Tool = Schemas["ToolEntry"];
interface InputSchema {
  properties?: Record<string, { type?: string; description?: string; enum?: unknown[] }>;
  required?: string[];
}

const ATTACHED = "*__*";

const AGENT_COLUMNS: Column<Agent>[] = [
  {
    header: "Agent",
    cell: ({ name, description }) => (
      <>
        <strong>{sentenceCase(name)}</strong>
        <div className="muted">{sentenceCase(description)}</div>
      </>
    ),
  },
  { header: "Works in", cell: ({ works_in }) => sentenceCase(works_in) },
  {
    header: "May call",
    cell: ({ tools }) => (
      <Row gap={1}>
        {tools.map((name) => (
          <span key={name} className={styles.chip}>
            {name === ATTACHED ? "attached servers' tools" : name}
          </span>
        ))}
      </Row>
    ),
  },
];

function inputsOf(tool: Tool): [string, string][] {
  const { properties = {}, required = [] } = tool.input_schema as InputSchema;
  return Object.entries(properties).map(([name, { type, description, enum: choices }]) => [
    required.includes(name) ? `${name} (required)` : name,
    [choices?.join(" | ") ?? type, description].filter(Boolean).join(": "),
  ]);
}

function ToolDetails({ tool }: { tool: Tool }) {
  return (
    <details className={styles.tool}>
      <summary>
        <ChevronRight className="muted" />
        <span className={styles.toolName}>{tool.name}</span>
        <span className={`muted truncate ${styles.gist}`}>{tool.description}</span>
        <Badge tone={tool.read_only ? "neutral" : "warning"}>{tool.toolset}</Badge>
      </summary>
      <Stack gap={3} className={styles.toolBody}>
        <p>
          {tool.description}{" "}
          <span className="muted">
            {tool.read_only ? "It only reads." : "It queues a proposal."}
          </span>
        </p>
        <Facts facts={inputsOf(tool)} />
      </Stack>
    </details>
  );
}

function Tools() {
  const tools = useWholeList("/api/v1/tools", (request) => client.GET("/api/v1/tools", request));
  const [{ q: typed }, change] = useTypedFilters({ q: "" });
  const matches = ({ name, toolset, description }: Tool) =>
    `${name} ${toolset} ${description}`.toLowerCase().includes(typed.trim().toLowerCase());
  const search = (
    <Input
      type="search"
      aria-label="Search the tools"
      placeholder="Search the tools"
      value={typed}
      onChange={({ target }) => change({ q: target.value })}
    />
  );
  return (
    <Card
      title="Tools"
      description="MCP clients get the same ones. A tool reads or proposes, and none approves."
      actions={search}
      flush
    >
      <Loaded query={tools}>
        {(all) =>
          all.some(matches) ? (
            all.filter(matches).map((tool) => <ToolDetails key={tool.name} tool={tool} />)
          ) : (
            <Empty icon={SearchX} title="No tool matches">
              Try fewer or other words.
            </Empty>
          )
        }
      </Loaded>
    </Card>
  );
}

export default function Registry() {
  return (
    <>
      <Card title="Agents" description="Each may call only the tools listed for it." flush>
        <Loaded query={api.useQuery("get", "/api/v1/agents")}>
          {({ items }) => (
            <Table
              label="Agents"
              columns={AGENT_COLUMNS}
              items={items}
              keyOf={({ name, works_in }) => `${works_in} ${name}`}
            />
          )}
        </Loaded>
      </Card>
      <Tools />
    </>
  );
}
