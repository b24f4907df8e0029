import { client, dataOf, invalidate, type Schemas } from "@/api/client";
import { useSession } from "@/hooks";
import { useFields } from "@/hooks/useFields";
import { Checkbox, Field, Input, Notice, Select, toast } from "@/kit";
import { ConfirmRequest, FormDialog } from "@/kit/RequestDialogs";

import { useRepositories } from "./queries";

export function NewSync(props: { onQueued: (job: string) => void; onClose: () => void }) {
  const { can, user } = useSession();
  const hosted = useRepositories().data?.filter((each) => each.forge) ?? [];
  // Jira's account may read every project, so a limited user cannot add one.
  const first = user.repositories ? (hosted[0]?.url ?? "") : "";
  const fields = useFields("new-sync", {
    repository: first,
    project: "",
    jql: "",
    restricted: false,
  });
  const { repository, project, jql, restricted } = fields.values;

  async function sync() {
    const body = repository
      ? { project: repository }
      : { project: project.trim() || null, jql: jql.trim() || null, restricted };
    props.onQueued((await dataOf(client.POST("/api/v1/trackers/sync", { body }))).id);
    fields.clear();
  }

  return (
    <FormDialog
      title="Sync a tracker"
      description="byleave copies its issues now, and then keeps them up to date."
      action="Start the sync"
      request={sync}
      onClose={props.onClose}
    >
      <Field
        label="Source"
        hint={!repository && "An admin connects Jira first, under Connections."}
      >
        <Select {...fields.text("repository")}>
          {!first && <option value="">A Jira project</option>}
          {hosted.map(({ id, url, key }) => (
            <option key={id} value={url}>
              The issues of {key}
            </option>
          ))}
        </Select>
      </Field>
      {!repository && (
        <>
          <Field label="Project key">
            <Input required={!jql.trim()} placeholder="SHOP" {...fields.text("project")} />
          </Field>
          <Field label="JQL" hint="Optional. Only the issues that match it.">
            <Input className="mono" {...fields.text("jql")} />
          </Field>
          {can("admin") && (
            <Checkbox
              label="Include restricted issues, which your whole team can then read"
              {...fields.tick("restricted")}
            />
          )}
        </>
      )}
    </FormDialog>
  );
}

export function EditTracker(props: { tracker: Schemas["TrackerStatus"]; onClose: () => void }) {
  const { name, repository: bound, public: isPublic } = props.tracker;
  const { can, user } = useSession();
  const mayPublish = can("admin") || isPublic;
  const keys = useRepositories().data?.map((each) => each.key) ?? [];
  const saved = { name, repository: bound ?? "", visibility: isPublic ? "public" : "private" };
  const fields = useFields(`tracker.${name}`, saved, props.tracker.version);
  const { repository, visibility } = fields.values;

  async function save() {
    const body: Schemas["TrackerChange"] = { version: fields.version };
    if (fields.values.name.trim() !== name) body.name = fields.values.name.trim();
    if (repository !== saved.repository) body.repository = repository || null;
    if (visibility !== saved.visibility) body.public = visibility === "public";
    await client
      .PATCH("/api/v1/trackers/{name}", { params: { path: { name } }, body })
      .catch(async (error: unknown) => {
        await fields.afterFailure(error, () => invalidate("/api/v1/trackers"));
        throw error;
      });
    await invalidate("/api/v1/trackers", "/api/v1/bugs");
    fields.clear();
    toast(`${body.name ?? name} is saved.`);
  }

  return (
    <FormDialog title={`Edit ${name}`} action="Save" request={save} onClose={props.onClose}>
      {!props.tracker.synced && props.tracker.kind !== "local" && (
        <Field label="Name" hint="Keys such as NAME:12 change with it.">
          <Input required {...fields.text("name")} />
        </Field>
      )}
      <Field
        label="Repository"
        hint="Where byleave looks for a bug's likely files and its fix. Users who are limited to some repositories see only those repositories' trackers."
      >
        <Select {...fields.text("repository")}>
          {!user.repositories && <option value="">None</option>}
          {[...new Set(bound ? [bound, ...keys] : keys)].map((key) => (
            <option key={key}>{key}</option>
          ))}
        </Select>
      </Field>
      <Field
        label="Visibility"
        hint={`A private tracker's text never reaches a public repository.${mayPublish ? "" : " Only an admin can make it public."}`}
      >
        <Select disabled={!mayPublish} {...fields.text("visibility")}>
          <option value="private">Private</option>
          <option value="public">Public</option>
        </Select>
      </Field>
      {visibility === "public" && !isPublic && (
        <Notice tone="warning">
          Reviews and answers on public repositories may then quote its bugs. Save this only if
          anybody may read them.
        </Notice>
      )}
    </FormDialog>
  );
}

export function RemoveTracker({ name, onClose }: { name: string; onClose: () => void }) {
  async function remove() {
    await client.DELETE("/api/v1/trackers/{name}", { params: { path: { name } } });
    toast(`${name} is removed.`);
    await invalidate("/api/v1/trackers", "/api/v1/bugs");
  }

  return (
    <ConfirmRequest title={`Remove ${name}?`} action="Remove" request={remove} onClose={onClose}>
      Its bugs are deleted from byleave, with the edits made here. Nothing changes where they came
      from.
    </ConfirmRequest>
  );
}
