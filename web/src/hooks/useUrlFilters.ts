import { useSearchParams } from "react-router";

/** Filters that live in the address, so that it can be shared. A default is left out of it. */
export function useUrlFilters<Name extends string>(defaults: Record<Name, string>) {
  const [params, setParams] = useSearchParams();
  const names = Object.keys(defaults) as Name[];
  const entries = names.map((name) => [name, params.get(name) ?? defaults[name]]);

  function change(changes: Partial<Record<Name, string>>, { replace = true } = {}) {
    // The hook's copy lags behind when two changes come before a render.
    const next = new URLSearchParams(location.search);
    for (const name of Object.keys(changes) as Name[]) {
      const value = changes[name];
      if (value === undefined || value === defaults[name]) next.delete(name);
      else next.set(name, value);
    }
    setParams(next, { replace, preventScrollReset: true, flushSync: true });
  }

  return [Object.fromEntries(entries) as Record<Name, string>, change] as const;
}
