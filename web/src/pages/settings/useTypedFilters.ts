import { useState } from "react";
import { NavigationType, useLocation, useNavigationType } from "react-router";

import { useUrlFilters } from "@/hooks";

/** For text boxes, which cannot wait for the address. A link or the back button resets them. */
export function useTypedFilters<Name extends string>(defaults: Record<Name, string>) {
  const [inAddress, changeAddress] = useUrlFilters(defaults);
  const { key } = useLocation();
  const byTyping = useNavigationType() === NavigationType.Replace;
  const [typed, setTyped] = useState(inAddress);
  const [seen, setSeen] = useState(key);
  if (key !== seen) {
    setSeen(key);
    if (!byTyping) setTyped(inAddress);
  }

  function change(changes: Partial<Record<Name, string>>) {
    setTyped({ ...typed, ...changes });
    changeAddress(changes);
  }

  return [typed, change] as const;
}
