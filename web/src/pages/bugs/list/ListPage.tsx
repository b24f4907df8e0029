import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { ArrowDownUp, Download, SearchX } from "lucide-react";
import { useEffect, useEffectEvent, useRef, useState } from "react";

import { withQuery } from "@/charts/addresses";
import { useDownload, useHotkeys, useUrlFilters } from "@/hooks";
import { Button, Empty, Input, Loaded, plural, Row, Select, Stack } from "@/kit";

import { describeBasis, Notes } from "../Basis";
import { Day, FilterBar, Picker } from "../FilterBar";
import { filterOf, NO_DATES, NO_SCOPE } from "../filters";
import { Frame } from "../Frame";
import { GROUPINGS, Groups, MEASURES } from "./Groups";
import styles from "./list.module.css";
import { pageOptions, type Search } from "./pages";
import { Rows } from "./Rows";

const FILTERS = {
  ...NO_SCOPE,
  ...NO_DATES,
  query: "",
  where: "",
  status: "",
  resolution: "",
  state: "",
  dated: "",
  as_of: "",
  open_on: "",
  reopened: "",
};
const DEFAULTS = { ...FILTERS, sort: "", reverse: "" };
const ORDERS = {
  created: "Date created",
  updated: "Date updated",
  resolved: "Date resolved",
  priority: "Priority",
  risk: "Risk",
  reopens: "Reopenings",
  days_to_resolve: "Days to resolve",
  idle_days: "Idle days",
  key: "Key",
};
const PAUSE_MS = 250;

export default function ListPage() {
  const [values, change] = useUrlFilters({ ...DEFAULTS, group: "", measure: "" });
  const given = filterOf(values, DEFAULTS);
  const search: Search = given;
  const first = useQuery({ ...pageOptions(search, 0), placeholderData: keepPreviousData });
  const download = useDownload();
  const filtered = Object.keys(filterOf(values, FILTERS)).length > 0;
  const clear = () => change(FILTERS);
  const exportAll = () =>
    download.mutate({ url: withQuery("/api/v1/bugs/export", given), filename: "bugs.csv" });

  return (
    <Frame description={first.data ? describeBasis(first.data.basis) : "\u00a0"}>
      <Stack gap={2}>
        <SearchBox words={values.query} onSettle={(query) => change({ query })} />
        <FilterBar values={values} change={change} clear={filtered ? clear : undefined}>
          <Picker
            label="State"
            value={values.state}
            options={[
              ["open", "Open"],
              ["resolved", "Resolved"],
            ]}
            onChange={(state) => change({ state })}
          />
          {values.reopened && (
            <Picker
              label="Reopened"
              value={values.reopened}
              options={[["true", "at least once"]]}
              onChange={(reopened) => change({ reopened })}
            />
          )}
          {values.open_on && (
            <Day
              label="Open on"
              value={values.open_on}
              onChange={(day) => change({ open_on: day })}
            />
          )}
          {values.as_of && (
            <Day label="As of" value={values.as_of} onChange={(day) => change({ as_of: day })} />
          )}
          {(values.since || values.until) && (
            <Select
              aria-label="The date that is bounded"
              value={values.dated || "created"}
              onChange={(event) => change({ dated: event.target.value })}
            >
              <option value="created">Date created</option>
              <option value="resolved">Date resolved</option>
              <option value="updated">Date updated</option>
            </Select>
          )}
        </FilterBar>
        <Row gap={1} className={styles.query}>
          <ConditionBox
            key={values.where}
            text={values.where}
            apply={(where) => change({ where })}
          />
          <Picker
            label="Group by"
            value={values.group}
            options={GROUPINGS}
            onChange={(group) => change({ group })}
          />
          {values.group && (
            <Picker
              label="Measure"
              value={values.measure}
              options={MEASURES}
              onChange={(measure) => change({ measure })}
            />
          )}
        </Row>
      </Stack>
      <Loaded query={first}>
        {({ total, basis }) => (
          <Stack gap={2} aria-busy={first.isPlaceholderData}>
            <Row between className={styles.tools}>
              <strong role="status">
                {first.isPlaceholderData ? "Searching…" : plural(total, "result")}
              </strong>
              <Row gap={1}>
                {!values.group && (
                  <>
                    <Select
                      aria-label="Sort by"
                      value={values.sort}
                      onChange={(event) => change({ sort: event.target.value, reverse: "" })}
                    >
                      <option value="">{values.query ? "Best match" : "Newest first"}</option>
                      {Object.entries(ORDERS).map(([order, label]) => (
                        <option key={order} value={order}>
                          {label}
                        </option>
                      ))}
                    </Select>
                    <Button
                      icon={ArrowDownUp}
                      aria-label="Reverse the order"
                      title="Reverse the order"
                      aria-pressed={!!values.reverse}
                      onClick={() => change({ reverse: values.reverse ? "" : "true" })}
                    />
                  </>
                )}
                <Button
                  icon={Download}
                  aria-label="Export CSV"
                  busy={download.isPending}
                  disabled={!total}
                  onClick={exportAll}
                >
                  CSV
                </Button>
              </Row>
            </Row>
            <Notes notes={basis.notes} />
            {total && values.group ? (
              <Groups
                filter={filterOf(values, FILTERS)}
                by={values.group}
                measure={values.measure}
              />
            ) : total ? (
              <Rows
                search={search}
                first={first.data?.results ?? []}
                total={total}
                stale={first.isPlaceholderData}
                sortBy={change}
              />
            ) : (
              <Empty
                icon={SearchX}
                title="No bug matches"
                action={filtered && <Button onClick={clear}>Clear the search and filters</Button>}
              >
                Try fewer words, or clear a filter.
              </Empty>
            )}
          </Stack>
        )}
      </Loaded>
    </Frame>
  );
}

/** Half a condition is an error, so it applies only on Enter or on leaving the box. */
function ConditionBox({ text, apply }: { text: string; apply: (text: string) => void }) {
  return (
    <Input
      aria-label="Condition"
      placeholder="A condition, such as priority>=High and idle_days>30"
      spellCheck={false}
      maxLength={10000}
      defaultValue={text}
      onBlur={({ target }) => target.value.trim() !== text && apply(target.value.trim())}
      onKeyDown={(event) => event.key === "Enter" && event.currentTarget.blur()}
    />
  );
}

/** What is being typed goes to the address after a pause. Otherwise the address is the truth. */
function SearchBox({ words, onSettle }: { words: string; onSettle: (words: string) => void }) {
  const [typed, setTyped] = useState<string>();
  const [seen, setSeen] = useState(words);
  const box = useRef<HTMLInputElement>(null);
  if (words !== seen) {
    setSeen(words);
    if (words === typed) setTyped(undefined);
  }
  const settle = useEffectEvent(onSettle);
  useEffect(() => {
    if (typed === undefined) return;
    const timer = setTimeout(() => settle(typed), PAUSE_MS);
    return () => clearTimeout(timer);
  }, [typed]);
  useHotkeys({ "/": () => box.current?.focus() });
  return (
    <Input
      ref={box}
      type="search"
      aria-label="Search bugs"
      placeholder="Search by words or by key"
      maxLength={1000}
      value={typed ?? words}
      onChange={({ target }) => setTyped(target.value === words ? undefined : target.value)}
    />
  );
}
