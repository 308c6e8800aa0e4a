import { useCallback, useEffect, useState } from "preact/hooks";
import { ApiError, explain, getBody } from "../api/client";
import type { Atlas } from "../api/types";
import { homeHref } from "../route";
import { Button, Loading, Message } from "../ui/controls";
import { Explorer } from "./Explorer";
import { useLatest } from "./hooks";
import { Title } from "./Title";
import "./layout.css";
import "./parts.css";

export function BodyPage({ atlas, bodyKey }: { atlas: Atlas; bodyKey: string }) {
  const entry = atlas.systems.flatMap(({ bodies }) => bodies).find(({ key }) => key === bodyKey);
  const [attempt, setAttempt] = useState(0);
  const { value: body, error } = useLatest(
    // eslint-disable-next-line react-hooks/exhaustive-deps -- It is read again once its files have changed.
    useCallback((signal) => getBody(bodyKey, signal), [bodyKey, entry?.version, attempt]),
  );
  const name = (body ?? entry)?.name ?? bodyKey;
  useEffect(() => {
    document.title = [name, atlas.title].filter(Boolean).join(" · ");
  }, [name, atlas.title]);

  if (body?.layers[0] && !error)
    return <Explorer atlas={atlas} original={body} firstLayer={body.layers[0]} />;
  const isUnknown = !entry && error instanceof ApiError && error.status === 404;
  return (
    <main class="page-centre">
      <Title entry={entry} />
      {error ? (
        <Message
          title={isUnknown ? "There is no such world" : `${name} could not be opened`}
          text={isUnknown ? `This atlas has nothing called “${bodyKey}”.` : explain(error)}
          isError={!isUnknown}
        >
          {!isUnknown && (
            <Button kind="primary" onClick={() => setAttempt(attempt + 1)}>
              Try again
            </Button>
          )}
          <a class="button" href={homeHref}>
            All worlds
          </a>
        </Message>
      ) : (
        <div class="body-opening">
          <span class="crescent" />
          <Loading
            text={
              entry?.kind === "site"
                ? "Building the site. The first time, this can take a minute…"
                : `Opening ${name}…`
            }
          />
        </div>
      )}
    </main>
  );
}
