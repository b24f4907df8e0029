import { BookOpen, ChevronsUpDown, LogOut, Monitor, Moon, Scale, Sun } from "lucide-react";
import { useEffect, useState } from "react";

import { useSession } from "@/hooks";
import { Menu, MenuChoice, MenuItem, MenuSeparator, sentenceCase, toastError } from "@/kit";
import { browserStorage } from "@/session/storage";
import { signOut } from "@/session/tokens";

import styles from "./Shell.module.css";

const THEMES = [
  { value: "system", label: "System", icon: Monitor },
  { value: "light", label: "Light", icon: Sun },
  { value: "dark", label: "Dark", icon: Moon },
];

export function UserMenu() {
  const { user } = useSession();
  const [theme, setTheme] = useState(() => browserStorage.get("theme") ?? "system");
  useEffect(() => {
    document.documentElement.dataset.theme = theme;
  }, [theme]);

  function chooseTheme(chosen: string) {
    browserStorage.set("theme", chosen);
    setTheme(chosen);
  }

  const name = user.name || user.email;
  const trigger = (
    <button type="button" className={styles.user}>
      <span className="visually-hidden">Account: </span>
      <span className={styles.avatar} aria-hidden>
        {[...name][0]?.toUpperCase()}
      </span>
      <span className={styles.who}>
        <span className="truncate">{name}</span>
        <small className="truncate muted">
          {user.org} · {sentenceCase(user.role)}
        </small>
      </span>
      <ChevronsUpDown className="muted" />
    </button>
  );
  return (
    <Menu trigger={trigger}>
      <MenuChoice label="Theme" value={theme} onChange={chooseTheme} options={THEMES} />
      <MenuSeparator />
      <MenuItem icon={BookOpen} onClick={() => window.open("/docs")}>
        API reference
      </MenuItem>
      <MenuItem icon={Scale} onClick={() => window.open("/static/licences.txt")}>
        Third-party licences
      </MenuItem>
      <MenuSeparator />
      <MenuItem icon={LogOut} onClick={() => void signOut().catch(toastError)}>
        Sign out
      </MenuItem>
    </Menu>
  );
}
