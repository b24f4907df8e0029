import { createContext, type ReactNode, use, useEffect, useRef, useState } from "react";

const REACH = "900px 0px";

/** Off for a small diff, so that the browser can search and print all of it. */
export const Windowing = createContext(true);

interface Props {
  height: number;
  children: ReactNode;
}

/** Draws its children only near the screen, and elsewhere holds their place. */
export function WhenNear(props: Props) {
  return use(Windowing) ? <Windowed {...props} /> : props.children;
}

function Windowed({ height, children }: Props) {
  const box = useRef<HTMLDivElement>(null);
  // Null while the children are drawn.
  const [held, setHeld] = useState<number | null>(height);
  useEffect(() => {
    const observer = new IntersectionObserver(
      (entries) => {
        const { isIntersecting, boundingClientRect } = entries.at(-1)!;
        setHeld(isIntersecting ? null : boundingClientRect.height);
      },
      { rootMargin: REACH },
    );
    observer.observe(box.current!);
    return () => observer.disconnect();
  }, []);
  return (
    <div ref={box} style={{ height: held ?? undefined }}>
      {held === null && children}
    </div>
  );
}
