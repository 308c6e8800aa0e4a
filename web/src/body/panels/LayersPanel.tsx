import type { Body, Layer } from "../../api/types";
import { Pyramid } from "../map/pyramid";

export function LayersPanel({
  body,
  chosen,
  onChoose,
}: {
  body: Body;
  chosen: Layer;
  onChoose: (layer: Layer) => void;
}) {
  return (
    <div class="layer-choices" role="radiogroup" aria-label="Layer">
      {body.layers.map((layer) => (
        <label key={layer.id}>
          <input type="radio" name="layer" checked={layer === chosen} onChange={() => onChoose(layer)} />
          <img alt="" loading="lazy" src={Pyramid.ofLayer(body, layer, 0).urlOf({ zoom: 0, x: 1, y: 0 })} />
          {layer.name}
        </label>
      ))}
    </div>
  );
}
