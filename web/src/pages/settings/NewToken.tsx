import { client, dataOf, invalidate, type Schemas } from "@/api/client";
import { type Role, useSession } from "@/hooks";
import { useFields } from "@/hooks/useFields";
import { Button, CodeBlock, Dialog, DialogActions, Field, Input, Select, Stack } from "@/kit";
import { FormDialog } from "@/kit/RequestDialogs";

import { McpSnippet } from "./McpSnippet";
import { RoleField } from "./RoleField";

export type MadeToken = Schemas["MadeToken"];
type Kind = Schemas["Token"]["kind"];

const REACH: Record<Kind, string> = {
  mcp: "It works only at /mcp. It can propose, and never approve.",
  api: "It can do what its role allows, approving included. Do not give it to a coding agent.",
};

export function NewToken(props: { onMade: (made: MadeToken) => void; onClose: () => void }) {
  const fields = useFields<{ name: string; kind: Kind; role: Role; days: string }>("new-token", {
    name: "",
    kind: "mcp",
    role: useSession().can("engineer") ? "engineer" : "viewer",
    days: "90",
  });

  async function make() {
    const { days, ...rest } = fields.values;
    const body = { ...rest, days: days ? Number(days) : null };
    const made = await dataOf(client.POST("/api/v1/tokens", { body }));
    await invalidate("/api/v1/tokens");
    fields.clear();
    props.onMade(made);
  }

  return (
    <FormDialog title="New token" action="Make the token" request={make} onClose={props.onClose}>
      <Field label="Name" hint="Where you will use it, so that you know which to revoke.">
        <Input required autoComplete="off" {...fields.text("name")} />
      </Field>
      <Field label="Used by" hint={REACH[fields.values.kind]}>
        <Select {...fields.text("kind")}>
          <option value="mcp">A coding agent, over MCP</option>
          <option value="api">A script, over the HTTP API</option>
        </Select>
      </Field>
      <RoleField {...fields.text("role")} />
      <Field label="Expires">
        <Select {...fields.text("days")}>
          <option value="7">In 7 days</option>
          <option value="30">In 30 days</option>
          <option value="90">In 90 days</option>
          <option value="365">In a year</option>
          <option value="">Never</option>
        </Select>
      </Field>
    </FormDialog>
  );
}

export function TokenDialog({ made, onClose }: { made: MadeToken; onClose: () => void }) {
  const example = `curl -H "Authorization: Bearer $TOKEN" ${location.origin}/api/v1/proposals`;
  return (
    <Dialog
      open
      wide
      title="Copy your token"
      description="It is shown only now. If you lose it, revoke it and make another."
      onClose={onClose}
    >
      <CodeBlock label="token" text={made.secret} wrap />
      {made.token.kind === "mcp" ? (
        <McpSnippet />
      ) : (
        <Stack gap={2}>
          <p>
            With it in <code>TOKEN</code>, this lists the inbox:
          </p>
          <CodeBlock label="example" text={example} wrap />
        </Stack>
      )}
      <DialogActions>
        <Button variant="primary" onClick={onClose}>
          Done
        </Button>
      </DialogActions>
    </Dialog>
  );
}
