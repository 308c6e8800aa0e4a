import { render } from "preact";
import { useEffect, useMemo, useRef } from "preact/hooks";
import type { Body } from "../api/types";
import type { MapSurface } from "../surface";
import { Editor } from "./Editor";
import { Overlay } from "./Overlay";
import { Panel } from "./Panel";
import { storeOf, type Store } from "./Store";
import "./people.css";

export type People = Editor | undefined;

const pollMs = 1500;

function drawOnMap(editor: Editor): () => void {
  const root = editor.surface.overlay.appendChild(document.createElement("div"));
  const draw = () => render(<Overlay editor={editor} />, root);
  // A change may be announced in the middle of drawing the panel, or several at once.
  let frame = 0;
  const drawSoon = () => {
    cancelAnimationFrame(frame);
    frame = requestAnimationFrame(draw);
  };
  const stops = [editor.surface.onViewChange(draw), editor.watch(drawSoon)];
  document.fonts.addEventListener("loadingdone", drawSoon);
  draw();
  return () => {
    stops.forEach((stop) => stop());
    document.fonts.removeEventListener("loadingdone", drawSoon);
    cancelAnimationFrame(frame);
    render(null, root);
    root.remove();
  };
}

function followPointer(editor: Editor): () => void {
  const { surface } = editor;
  const follow = ({ clientX, clientY, target }: PointerEvent) => {
    if (!editor.tool) return;
    const { left, top } = surface.overlay.getBoundingClientRect();
    const isOnMap = target instanceof Node && surface.overlay.parentNode?.contains(target);
    editor.pointAt(isOnMap ? surface.pick(clientX - left, clientY - top) : undefined);
  };
  addEventListener("pointermove", follow);
  return () => removeEventListener("pointermove", follow);
}

function followDisk(store: Store, isLive: boolean): () => void {
  let isStopped = false;
  const poll = async () => {
    if (!document.hidden || !store.sidecar) await store.refresh();
    if (isLive) setTimeout(() => void (isStopped || poll()), pollMs);
  };
  void poll();
  return () => (isStopped = true);
}

/** Opens the panel when an edit is refused or the file is found broken, so that neither goes unseen. */
function reportTrouble({ store, showPanel }: Editor): () => void {
  let hadTrouble = false;
  return store.watch(() => {
    const hasTrouble = store.refusal !== undefined || (!store.sidecar && store.readError !== undefined);
    if (hasTrouble && !hadTrouble) showPanel();
    hadTrouble = hasTrouble;
  });
}

/** Draws a body's human layer on a surface. It does nothing without both, or for a giant or a trial. */
export function usePeople(
  body: Body | undefined,
  surface: MapSurface | undefined,
  showPanel: () => void,
): People {
  const latestShowPanel = useRef(showPanel);
  latestShowPanel.current = showPanel;
  const key = body?.has_ground && !body.trial ? body.key : undefined;
  const canEdit = body?.can.edit === true;
  // A static copy can do nothing, and never changes.
  const isLive = Object.values(body?.can ?? {}).includes(true);

  const editor = useMemo(
    () =>
      key !== undefined && surface
        ? new Editor(storeOf(key), surface, canEdit, () => latestShowPanel.current())
        : undefined,
    [key, surface, canEdit],
  );
  useEffect(() => {
    if (!editor) return;
    const stops = [
      drawOnMap(editor),
      followPointer(editor),
      reportTrouble(editor),
      followDisk(editor.store, isLive),
    ];
    return () => stops.forEach((stop) => stop());
  }, [editor, isLive]);
  return editor;
}

export function PeoplePanel({ people }: { people: People }) {
  return people ? (
    <Panel editor={people} />
  ) : (
    <p class="muted">Only a saved world with ground can have people on it.</p>
  );
}
