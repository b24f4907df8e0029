import { KeyRound, Plus } from "lucide-react";
import { useState } from "react";

import { client, invalidate, type Schemas } from "@/api/client";
import { useSession } from "@/hooks";
import { useWholeList } from "@/hooks/useWholeList";
import {
  Badge,
  Button,
  Card,
  type Column,
  Empty,
  Loaded,
  Row,
  sentenceCase,
  Table,
  Time,
  toast,
  Unknown,
} from "@/kit";

import { ConfirmButton } from "./ConfirmButton";
import { McpSnippet } from "./McpSnippet";
import { type MadeToken, NewToken, TokenDialog } from "./NewToken";
import { useUsers } from "./queries";
import styles from "./Settings.module.css";

type Token = Schemas["Token"];

const NEVER = <span className="muted">Never</span>;

function Owner({ id }: { id: string }) {
  return useUsers().data?.find((each) => each.id === id)?.email ?? <Unknown />;
}

function expiryOf({ expires_at: at }: Token) {
  if (!at) return NEVER;
  return Date.parse(at) < Date.now() ? (
    <Badge tone="warning">Expired</Badge>
  ) : (
    <Time value={at} as="date" />
  );
}

async function revoke({ id, name }: Token) {
  await client.DELETE("/api/v1/tokens/{token}", { params: { path: { token: id } } });
  toast(`The token ${name} is revoked.`);
  await invalidate("/api/v1/tokens");
}

const COLUMNS: Column<Token>[] = [
  {
    header: "Name",
    cell: ({ name, kind }) => (
      <Row>
        <strong className={styles.long}>{name}</strong>
        <Badge>{kind.toUpperCase()}</Badge>
      </Row>
    ),
  },
  { header: "Owner", cell: ({ owner }) => <Owner id={owner} /> },
  { header: "Role", cell: ({ role }) => sentenceCase(role) },
  { header: "Last used", cell: ({ used_at }) => (used_at ? <Time value={used_at} /> : NEVER) },
  { header: "Expires", cell: expiryOf },
  {
    header: "Actions",
    unlabelled: true,
    cell: (token) => (
      <ConfirmButton action="Revoke" object={token.name} request={() => revoke(token)}>
        Whatever uses this token stops working at once. This cannot be undone.
      </ConfirmButton>
    ),
  },
];

export default function Tokens() {
  const isAdmin = useSession().can("admin");
  const tokens = useWholeList("/api/v1/tokens", (request) => client.GET("/api/v1/tokens", request));
  const [making, setMaking] = useState(false);
  const [made, setMade] = useState<MadeToken>();
  const columns = COLUMNS.filter(({ header }) => isAdmin || header !== "Owner");
  return (
    <>
      <Card
        title="API tokens"
        description={`A token acts as its owner, up to its own role.${isAdmin ? " As an admin, you see everybody's." : ""}`}
        actions={
          <Button variant="primary" icon={Plus} onClick={() => setMaking(true)}>
            New token
          </Button>
        }
        flush
      >
        <Loaded query={tokens}>
          {(items) =>
            items.length ? (
              <Table label="Tokens" columns={columns} items={items} keyOf={({ id }) => id} />
            ) : (
              <Empty icon={KeyRound} title="No tokens yet">
                Make one for a script, or to give your coding agent byleave's tools.
              </Empty>
            )
          }
        </Loaded>
      </Card>
      <Card
        title="Connect an MCP client"
        description="The settings hold no token, so they are safe to commit."
      >
        <McpSnippet />
      </Card>
      {making && <NewToken onMade={setMade} onClose={() => setMaking(false)} />}
      {made && <TokenDialog made={made} onClose={() => setMade(undefined)} />}
    </>
  );
}
