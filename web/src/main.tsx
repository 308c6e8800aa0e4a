import "@fontsource-variable/inter/wght.css";
import "@fontsource-variable/source-serif-4/wght.css";
import "./styles/base.css";
import "./styles/controls.css";
import { render } from "preact";
import { App } from "./App";

// Where CesiumJS, once a body's page loads it, finds its workers.
Object.assign(window, { CESIUM_BASE_URL: new URL("cesium/", document.baseURI).href });

const root = document.getElementById("app");
if (root) {
  root.replaceChildren();
  render(<App />, root);
}
