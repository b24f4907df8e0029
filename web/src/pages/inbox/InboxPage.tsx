import { Empty, Page, PageHeader } from "@/kit";

export default function InboxPage() {
  return (
    <Page>
      <PageHeader title="Inbox" />
      <Empty title="This page is not built yet">Use the command line, or the API at /docs.</Empty>
    </Page>
  );
}
