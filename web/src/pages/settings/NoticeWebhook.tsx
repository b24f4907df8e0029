import { useState } from "react";

import { client, invalidate } from "@/api/client";
import { useSession } from "@/hooks";
import { Badge, Button, Card, Field, Input, Row, toast } from "@/kit";
import { FormDialog } from "@/kit/RequestDialogs";

import { ConfirmButton } from "./ConfirmButton";
import styles from "./Settings.module.css";

const PATH = "/api/v1/team/webhook";

function AddressDialog({ onClose }: { onClose: () => void }) {
  // Not a draft: whoever has the address can post to the channel.
  const [url, setUrl] = useState("");

  async function save() {
    await client.PUT(PATH, { body: { url: url.trim() } });
    await invalidate("/api/v1/team");
    toast("Notices go to that address from now on.");
  }

  const hint = (
    <>
      The operator must set <code>BYLEAVE_SERVER_URL</code>, and list the host in{" "}
      <code>BYLEAVE_QUEUE_NOTIFY_URLS</code>.
    </>
  );
  return (
    <FormDialog
      title="Set the notice webhook"
      description="The address is stored encrypted and never shown again."
      action="Save"
      request={save}
      onClose={onClose}
    >
      <Field label="Address of a Slack-style incoming webhook" hint={hint}>
        <Input
          required
          type="url"
          autoComplete="off"
          value={url}
          onChange={(event) => setUrl(event.target.value)}
        />
      </Field>
    </FormDialog>
  );
}

async function remove() {
  await client.DELETE(PATH);
  await invalidate("/api/v1/team");
}

export function NoticeWebhook({ isSet }: { isSet: boolean }) {
  const isAdmin = useSession().can("admin");
  const [editing, setEditing] = useState(false);
  return (
    <Card
      title="Notice webhook"
      description="Tells a chat channel when proposals wait. The message holds a link and nothing else."
    >
      <Row between>
        <Row className={styles.small}>
          <Badge tone={isSet ? "success" : "neutral"}>{isSet ? "On" : "Off"}</Badge>
          {isSet ? "An address is set." : "No address is set."}
          {!isAdmin && " An admin can change that."}
        </Row>
        {isAdmin && (
          <Row>
            <Button size="small" onClick={() => setEditing(true)}>
              {isSet ? "Replace the address" : "Set an address"}
            </Button>
            {isSet && (
              <ConfirmButton action="Remove" object="the notice webhook" request={remove}>
                The notices stop, and byleave forgets the address.
              </ConfirmButton>
            )}
          </Row>
        )}
      </Row>
      {editing && <AddressDialog onClose={() => setEditing(false)} />}
    </Card>
  );
}
