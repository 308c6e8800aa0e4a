import { useRef, useState } from "preact/hooks";
import { bodyUrl, explain } from "../api/client";
import { Button, Notice } from "../ui/controls";
import { formatNumber } from "../ui/format";
import { Icon } from "../ui/Icon";
import type { Editor } from "./Editor";

const maxWarnings = 5;

interface Outcome {
  kind: "info" | "warning" | "error";
  lines: string[];
}

async function importFile(editor: Editor, file: File): Promise<Outcome> {
  try {
    const { added, replaced, warnings } = await editor.store.importGeoJson(file);
    const lines = [
      `${file.name}: ${formatNumber(added)} added, ${formatNumber(replaced)} replaced.`,
      ...warnings.slice(0, maxWarnings),
    ];
    if (warnings.length > maxWarnings) lines.push(`And ${warnings.length - maxWarnings} more.`);
    return { kind: warnings.length > 0 ? "warning" : "info", lines };
  } catch (error) {
    return { kind: "error", lines: [`${file.name} was not imported.`, explain(error)] };
  }
}

/** GeoJSON in and out. */
export function Exchange({ editor }: { editor: Editor }) {
  const picker = useRef<HTMLInputElement>(null);
  const [outcome, setOutcome] = useState<Outcome>();
  const { store, canEdit, features } = editor;
  const onPicked = async (input: HTMLInputElement) => {
    const file = input.files?.[0];
    if (!file) return;
    setOutcome({ kind: "info", lines: [`Importing ${file.name}…`] });
    setOutcome(await importFile(editor, file));
    input.value = "";
  };

  return (
    <>
      <div class="row">
        {canEdit && (
          <>
            <input
              ref={picker}
              type="file"
              accept=".geojson,.json"
              hidden
              onChange={(event) => void onPicked(event.currentTarget)}
            />
            <Button icon="upload" disabled={store.unsaved.length > 0} onClick={() => picker.current?.click()}>
              Import GeoJSON
            </Button>
          </>
        )}
        {features.length > 0 && (
          <a
            class="button"
            href={bodyUrl(store.bodyKey, "settlements.geojson")}
            download={`${store.bodyKey}_settlements.geojson`}
          >
            <Icon name="download" />
            {canEdit ? "Export" : "Export GeoJSON"}
          </a>
        )}
      </div>
      {outcome && (
        <Notice kind={outcome.kind}>
          {outcome.lines.map((line, i) => (
            <p key={i}>{line}</p>
          ))}
        </Notice>
      )}
    </>
  );
}
