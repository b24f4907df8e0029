export interface Choice {
  /** What is sent. */
  reply: string;
  about?: string;
}

const MOST = 8;
// The closed questions that the rules ask. Any other is answered by typing.
const LISTS = [
  /^Did you mean (?!this\?|one of these\?)(.+)\?$/m,
  /^Which field of .+: (.+)\?$/m,
  /Give repo as one of: (.+)\.$/m,
];

export function choicesIn(question: string): Choice[] {
  if (/^Did you mean (this|one of these)\?$/m.test(question))
    return [...question.matchAll(/^- (\S+): (.*)$/gm)]
      .slice(0, MOST)
      .map(([, reply = "", about]) => ({ reply, about }));
  if (/Shall I .+\?$/m.test(question)) return [{ reply: "Yes" }, { reply: "No" }];
  const listed = LISTS.map((form) => form.exec(question)?.[1]).find(Boolean);
  return (listed?.split(/,? or |, /) ?? []).slice(0, MOST).map((reply) => ({ reply }));
}
