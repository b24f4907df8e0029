import { api } from "@/api/client";
import { Select } from "@/kit";

interface FilterProps {
  value: string;
  onChange: (value: string) => void;
}

/** `options` maps each value to its name. */
export function Filter({
  label,
  options,
  value,
  onChange,
}: FilterProps & { label: string; options: Record<string, string> }) {
  return (
    <Select aria-label={label} value={value} onChange={(event) => onChange(event.target.value)}>
      {Object.entries(options).map(([each, name]) => (
        <option key={each} value={each}>
          {name}
        </option>
      ))}
      {!(value in options) && <option>{value}</option>}
    </Select>
  );
}

export function RepositoryFilter(props: FilterProps) {
  const { data } = api.useQuery("get", "/api/v1/repositories", {
    params: { query: { limit: 200 } },
  });
  const keys = Object.fromEntries(data?.items.map(({ key }) => [key, key]) ?? []);
  return <Filter label="Repository" options={{ "": "All repositories", ...keys }} {...props} />;
}
