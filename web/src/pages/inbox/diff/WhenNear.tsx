import { type ReactNode, startTransition, useEffect, useRef, useState } from "react";

const REACH = "900px 0px";

/** Draws its children only near the screen, and elsewhere holds their place. */
export function WhenNear({ height, children }: { height: number; children: ReactNode }) {
  const box = useRef<HTMLDivElement>(null);
  // Null while the children are drawn.
  const [held, setHeld] = useState<number | null>(height);
  useEffect(() => {
    const observer = new IntersectionObserver(
      (entries) => {
        const { isIntersecting, boundingClientRect } = entries.at(-1)!;
        startTransition(() => setHeld(isIntersecting ? null : boundingClientRect.height));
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
