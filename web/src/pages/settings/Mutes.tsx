import { BellOff, Plus } from "lucide-react";
import { useState } from "react";

import { client, invalidate, type Schemas } from "@/api/client";
import { useSession } from "@/hooks";
import { useFields } from "@/hooks/useFields";
import { useWholeList } from "@/hooks/useWholeList";
import {
  Button,
  Card,
  type Column,
  Empty,
  Field,
  Input,
  Loaded,
  Select,
  Table,
  toast,
} from "@/kit";
import { FormDialog } from "@/kit/RequestDialogs";
import { useRepositories } from "@/pages/repositories/queries";

import { Author } from "./Author";
import { ConfirmButton } from "./ConfirmButton";

type Mute = Schemas["Mute"];

const PATH = "/api/v1/mutes";

function NewMute({ onClose }: { onClose: () => void }) {
  const isLimited = useSession().user.repositories !== null;
  const repositories = useRepositories().data ?? [];
  const fields = useFields("new-mute", { selector: "", path: "", repository: "" });

  async function mute() {
    const { selector, path, repository } = fields.values;
    await client.POST(PATH, {
      body: {
        selector: selector.trim(),
        path: path.trim() || null,
        repository: repository || null,
      },
    });
    await invalidate(PATH, "/api/v1/proposals");
    fields.clear();
  }

  return (
    <FormDialog
      title="Mute findings"
      description="It applies at once, to pending proposals too."
      action="Mute"
      request={mute}
      onClose={onClose}
    >
      <Field label="Rule" hint="A rule (risky.eval), a family (lint) or one finding's fingerprint.">
        <Input required className="mono" {...fields.text("selector")} />
      </Field>
      <Field label="Path" hint="Such as scripts/**. Empty means every file.">
        <Input className="mono" {...fields.text("path")} />
      </Field>
      <Field label="Repository">
        <Select required={isLimited} {...fields.text("repository")}>
          <option value="">{isLimited ? "Choose…" : "All"}</option>
          {repositories.map(({ key }) => (
            <option key={key}>{key}</option>
          ))}
        </Select>
      </Field>
    </FormDialog>
  );
}

async function unmute({ id, selector }: Mute) {
  await client.DELETE(`${PATH}/{mute}`, { params: { path: { mute: id } } });
  toast(`${selector} is no longer muted.`);
  await invalidate(PATH, "/api/v1/proposals");
}

const COLUMNS: Column<Mute>[] = [
  { header: "Rule", cell: ({ selector }) => <code>{selector}</code> },
  { header: "Path", cell: ({ path }) => (path ? <code>{path}</code> : "Every file") },
  { header: "Repository", cell: ({ repository }) => repository ?? "All" },
  { header: "Muted by", cell: (one) => <Author {...one} /> },
];
const UNMUTE: Column<Mute> = {
  header: "Actions",
  unlabelled: true,
  cell: (one) => (
    <ConfirmButton action="Unmute" object={one.selector} request={() => unmute(one)}>
      The findings that it hid come back, in pending proposals too.
    </ConfirmButton>
  ),
};

export function Mutes() {
  const { can, user } = useSession();
  const mayMute = can("engineer");
  const mutes = useWholeList(PATH, (request) => client.GET(PATH, request));
  const [adding, setAdding] = useState(false);
  const add = (
    <Button icon={Plus} onClick={() => setAdding(true)}>
      New mute
    </Button>
  );
  return (
    <Card
      title="Mutes"
      description={`Findings that reviews leave out.${user.repositories ? " Mutes for every repository hold too, and are not listed for you." : ""}`}
      actions={mayMute && add}
      flush
    >
      <Loaded query={mutes}>
        {(items) =>
          items.length ? (
            <Table
              label="Mutes"
              columns={mayMute ? [...COLUMNS, UNMUTE] : COLUMNS}
              items={items}
              keyOf={({ id }) => id}
            />
          ) : (
            <Empty icon={BellOff} title="Nothing is muted">
              If a rule is noisy, {mayMute ? "you" : "an engineer"} can mute it everywhere, in one
              repository or under one path.
            </Empty>
          )
        }
      </Loaded>
      {adding && <NewMute onClose={() => setAdding(false)} />}
    </Card>
  );
}
