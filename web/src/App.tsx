import { useErrorBoundary } from "preact/hooks";
import { explain } from "./api/client";
import type { Atlas } from "./api/types";
import { useAtlas } from "./api/useAtlas";
import { HomePage } from "./home/HomePage";
import { homeHref, useRoute } from "./route";
import { Button, Loading, Message } from "./ui/controls";
import { useLoad } from "./ui/useLoad";

function Failure({ title, error }: { title: string; error: unknown }) {
  return (
    <main class="page-centre">
      <Message title={title} text={explain(error)} isError>
        <Button kind="primary" onClick={() => location.reload()}>
          Try again
        </Button>
      </Message>
    </main>
  );
}

const loadBodyPage = () => import("./body/BodyPage");

/** The page of a body is fetched only when one is opened, since it brings CesiumJS. */
function LazyBodyPage({ atlas, bodyKey }: { atlas: Atlas; bodyKey: string }) {
  const { value: page, error } = useLoad(loadBodyPage);
  if (error) return <Failure title="This page could not be loaded" error={error} />;
  if (!page)
    return (
      <main class="page-centre">
        <Loading text="Opening…" />
      </main>
    );
  return <page.BodyPage key={bodyKey} atlas={atlas} bodyKey={bodyKey} />;
}

export function App() {
  const route = useRoute();
  const { atlas, error } = useAtlas(route.page);
  const [crash] = useErrorBoundary((cause) => reportError(cause)) as [unknown, unknown];

  if (crash) return <Failure title="Something went wrong" error={crash} />;
  if (!atlas && error) return <Failure title="The atlas could not be opened" error={error} />;
  switch (route.page) {
    case "home":
      return <HomePage atlas={atlas} />;
    case "body":
      if (!atlas)
        return (
          <main class="page-centre">
            <Loading text="Opening…" />
          </main>
        );
      return <LazyBodyPage atlas={atlas} bodyKey={route.key} />;
    case "unknown":
      return (
        <main class="page-centre">
          <Message title="There is no such page" text="The address may have been cut short.">
            <a class="button primary" href={homeHref}>
              All worlds
            </a>
          </Message>
        </main>
      );
  }
}
