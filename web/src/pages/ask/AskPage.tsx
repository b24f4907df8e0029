import { useDraft } from "@/hooks";
import { Field, Page, PageHeader, Textarea } from "@/kit";

export default function AskPage() {
  const [question, setQuestion] = useDraft("ask.new", "");
  return (
    <Page>
      <PageHeader title="Ask" description="This page is not built yet; use byleave ask." />
      <Field label="Question">
        <Textarea value={question} onChange={(event) => setQuestion(event.target.value)} />
      </Field>
    </Page>
  );
}
