import { CodeBlock, Notice, SafeLink, Stack } from "@/kit";

import type { Repository } from "./queries";
import styles from "./Repositories.module.css";

const GITHUB = {
  page: "settings/hooks/new",
  address: "Payload URL",
  events:
    "Choose “Let me select individual events”, and tick Pull requests, Pull request reviews, Pull request review comments and Issue comments.",
};
const GITEA = {
  page: "settings/hooks/gitea/new",
  address: "Target URL",
  events: "Under “Trigger On” choose “Custom Events”, and tick all the pull request events.",
};
const LOOPBACK = /^https?:\/\/(localhost|127(\.\d+){3}|\[::1\])[:/]/;

export function WebhookInstructions(props: { repository: Repository; secret?: string }) {
  const { repository, secret } = props;
  const words = repository.forge === "github" ? GITHUB : GITEA;
  const address = repository.webhook_url ?? "";
  return (
    <Stack>
      <ol className={styles.instructions}>
        <li>
          <SafeLink href={`${repository.url}/${words.page}`}>
            Add a webhook in the repository's settings
          </SafeLink>
          , with the content type <code>application/json</code>.
        </li>
        <li>
          As the {words.address}, give:
          <CodeBlock label="webhook address" text={address} wrap />
        </li>
        {secret ? (
          <li>
            As the Secret, give this. <strong>It is shown only now.</strong>
            <CodeBlock label="webhook secret" text={secret} wrap />
          </li>
        ) : (
          <li>Give the secret that byleave showed once. If it is lost, make a new one.</li>
        )}
        <li>{words.events}</li>
      </ol>
      {LOOPBACK.test(address) && (
        <Notice tone="neutral">
          A forge on another machine cannot reach this address. The operator can set a public one as{" "}
          <code>BYLEAVE_SERVER_URL</code>. Or leave the webhook out: the poll finds the same
          changes, a little later.
        </Notice>
      )}
    </Stack>
  );
}
