// Markdown is left out, so that only the pages that need its parser load it.
export * from "./Button";
export * from "./Code";
export * from "./Dialog";
export * from "./Display";
export * from "./Field";
export * from "./format";
export * from "./Layout";
export * from "./Menu";
export * from "./States";
export * from "./Table";
export * from "./Time";
export * from "./Toast";
