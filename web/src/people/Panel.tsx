import { useLayoutEffect, useRef } from "preact/hooks";
import { Button, IconButton, Loading } from "../ui/controls";
import { Details } from "./Details";
import type { Editor } from "./Editor";
import { Exchange } from "./Exchange";
import { FeatureList } from "./FeatureList";
import { isSpot, keyOf, listNames, lists } from "./sidecar";
import { Trouble } from "./Trouble";
import { useWatch } from "./Watched";

function Tools({ editor }: { editor: Editor }) {
  const tool = editor.tool?.action === "add" ? editor.tool : undefined;
  return (
    <>
      <div class="people-tools" role="group" aria-label="Add">
        {listNames.map((list) => (
          <Button
            key={list}
            icon={lists[list].one}
            aria-label={`Add a ${lists[list].one}`}
            aria-pressed={tool?.list === list}
            onClick={() => (tool?.list === list ? editor.useTool(undefined) : editor.startAdding(list))}
          >
            {lists[list].one}
          </Button>
        ))}
      </div>
      {tool && (
        <>
          <p class="people-hint" role="status">
            {isSpot(tool.list)
              ? `Click on the map where the ${lists[tool.list].one} is.`
              : `Click on the map at each ${tool.list === "roads" ? "bend" : "corner"}, and twice at the last.`}
          </p>
          <div class="row">
            {!isSpot(tool.list) && (
              <Button kind="primary" disabled={!editor.canFinish} onClick={() => editor.finishAdding()}>
                Finish
              </Button>
            )}
            <Button onClick={() => editor.useTool(undefined)}>Cancel</Button>
          </div>
        </>
      )}
    </>
  );
}

function StatusBar({ editor }: { editor: Editor }) {
  const { store, tool } = editor;
  const [lastDone, lastUndone] = [store.undoable.at(-1), store.redoable.at(-1)];
  const hasDraft = tool?.action === "add" && tool.points.length > 0;
  const saving = store.refusal
    ? "Not saved"
    : store.unsaved.length > 0
      ? "Saving…"
      : (lastDone ?? lastUndone)
        ? "Saved"
        : "";
  return (
    <div class="people-status">
      <label>
        <input
          type="checkbox"
          checked={editor.isShown}
          onChange={() => editor.set({ isShown: !editor.isShown })}
        />
        Show on the map
      </label>
      <span class="people-gap" />
      <span role="status">{editor.canEdit ? saving : "Read-only"}</span>
      {editor.canEdit && (
        <>
          <IconButton
            icon="undo"
            label={hasDraft ? "Undo the last point" : lastDone ? `Undo: ${lastDone.label}` : "Undo"}
            disabled={!lastDone && !hasDraft}
            onClick={() => editor.undo()}
          />
          <IconButton
            icon="redo"
            label={lastUndone ? `Redo: ${lastUndone.label}` : "Redo"}
            disabled={!lastUndone}
            onClick={() => store.redo()}
          />
        </>
      )}
    </div>
  );
}

function Nobody({ canEdit }: { canEdit: boolean }) {
  return (
    <div class="people-nobody">
      <h3>Nobody lives here yet</h3>
      {canEdit && (
        <p class="muted">
          Choose what to add, and click on the map. Or run <code>terrella settle</code> to have sites
          proposed.
        </p>
      )}
    </div>
  );
}

/** Keys work wherever the focus is, but for a field, which has its own undo. */
function listenForKeys(editor: Editor): () => void {
  const onKey = (event: KeyboardEvent) => {
    const isTyping =
      event.target instanceof Element &&
      event.target.matches("input[type=text], input[type=search], textarea");
    if (!editor.canEdit || isTyping || event.defaultPrevented) return;
    const key = event.ctrlKey || event.metaKey ? `Ctrl+${event.key.toLowerCase()}` : event.key;
    if (key === "Ctrl+y" || (key === "Ctrl+z" && event.shiftKey)) editor.store.redo();
    else if (key === "Ctrl+z") editor.undo();
    else if (key === "Delete" && editor.selected) editor.deleteSelected();
    else return;
    event.preventDefault();
  };
  addEventListener("keydown", onKey);
  return () => removeEventListener("keydown", onKey);
}

/** When an entry's details close, the focus goes back to its row, instead of to the top of the page. */
function useFocusOnReturn(selectedKey: string | undefined) {
  const root = useRef<HTMLDivElement>(null);
  const lastKey = useRef(selectedKey);
  useLayoutEffect(() => {
    if (lastKey.current && !selectedKey && document.activeElement === document.body) {
      const row = root.current?.querySelector<HTMLElement>(`[data-key="${CSS.escape(lastKey.current)}"]`);
      (row ?? root.current)?.focus();
    }
    lastKey.current = selectedKey;
  }, [selectedKey]);
  return root;
}

export function Panel({ editor }: { editor: Editor }) {
  useWatch(editor);
  useLayoutEffect(() => {
    editor.set({ isPanelOpen: true });
    const stopListening = listenForKeys(editor);
    return () => {
      stopListening();
      editor.isPanelOpen = false;
      editor.select(undefined);
    };
  }, [editor]);
  const { store, selected, features, canEdit, tool } = editor;
  const root = useFocusOnReturn(selected && keyOf(selected));

  return (
    <div class="people-panel stack" ref={root} tabindex={-1}>
      <Trouble store={store} />
      {!store.sidecar && !store.readError && <Loading text="Reading the settlements…" />}
      {store.sidecar && <StatusBar editor={editor} />}
      {store.sidecar && canEdit && <Tools editor={editor} />}
      {selected && <Details key={keyOf(selected)} editor={editor} feature={selected} />}
      {store.sidecar && !selected && !tool && (
        <>
          {features.length > 0 ? <FeatureList editor={editor} /> : <Nobody canEdit={canEdit} />}
          <Exchange editor={editor} />
        </>
      )}
    </div>
  );
}
