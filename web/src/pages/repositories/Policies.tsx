import { BookOpen, SearchX } from "lucide-react";
import { useState } from "react";

import { api } from "@/api/client";
import { useUrlFilters } from "@/hooks";
import { Badge, Button, Card, Empty, Form, Input, Loaded, Notice, Row } from "@/kit";
import { Markdown } from "@/kit/Markdown";

import styles from "./Repositories.module.css";

const TOPICS = ["Tests", "Secrets", "SQL", "Breaking changes"];

function Passages({ repository, query }: { repository: string; query: string }) {
  const found = api.useQuery("get", "/api/v1/policies", {
    params: { query: { repository, query } },
  });
  return (
    <Loaded query={found}>
      {({ results, note }) => (
        <>
          {results.map(({ citation, source, applies_to, text }, index) => (
            <Card
              key={index}
              title={citation}
              description={applies_to && `Applies to ${applies_to}`}
              actions={
                source === "team" ? (
                  <Badge tone="accent">Your team's</Badge>
                ) : (
                  <Badge>Handbook</Badge>
                )
              }
            >
              <Markdown>{text}</Markdown>
            </Card>
          ))}
          {!results.length && (
            <Card>
              <Empty icon={SearchX} title="No rule matches">
                Try other words.
              </Empty>
            </Card>
          )}
          {note && <Notice tone="neutral">{note}</Notice>}
        </>
      )}
    </Loaded>
  );
}

export function Policies({ repository }: { repository: string }) {
  const [{ q }, change] = useUrlFilters({ q: "" });
  const [typed, setTyped] = useState<string>();

  function search(words: string) {
    change({ q: words.trim() });
    setTyped(undefined);
  }

  const topics = (
    <Row>
      {TOPICS.map((topic) => (
        <Button key={topic} size="small" onClick={() => search(topic)}>
          {topic}
        </Button>
      ))}
    </Row>
  );
  return (
    <>
      <Form role="search" onSubmit={() => search(typed ?? q)}>
        <Row>
          <Input
            type="search"
            className={styles.grow}
            aria-label="Search the policies"
            placeholder="Search the policies"
            maxLength={1000}
            value={typed ?? q}
            onChange={(event) => setTyped(event.target.value)}
          />
          <Button type="submit">Search</Button>
        </Row>
      </Form>
      {q ? (
        <Passages repository={repository} query={q} />
      ) : (
        <Card>
          <Empty icon={BookOpen} title="The rules that a review can cite" action={topics}>
            Search this repository's written rules, such as <code>CONTRIBUTING.md</code>, and
            byleave's handbook. To change a rule, change its file on the default branch.
          </Empty>
        </Card>
      )}
    </>
  );
}
