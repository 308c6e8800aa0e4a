import type { BodyEntry } from "../api/types";
import { bodyHref } from "../route";
import { formatPopulation } from "../ui/format";
import { Globe } from "./Globe";

const maxFacts = 4;

/** A moon is given its planet's name. `system` is for a card that stands under no heading. */
export function BodyCard({ body, planet, system }: { body: BodyEntry; planet?: string; system?: string }) {
  const about = [
    planet ? `${body.description} of ${planet}` : body.description,
    system,
    body.population && `${formatPopulation(body.population)} ${body.population === 1 ? "person" : "people"}`,
  ];
  return (
    <li class="body-card">
      <Globe body={body} />
      <div class="body-card-text">
        <h3>
          <a href={bodyHref(body.key)}>{body.name}</a>
          {body.id !== body.name && <small>{body.id}</small>}
        </h3>
        <p class="muted">{about.filter(Boolean).join(" · ")}</p>
        {body.error !== null && <p class="body-card-error">{body.error}</p>}
        <dl>
          {body.facts.slice(0, maxFacts).map((fact) => (
            <div key={fact.label}>
              <dt>{fact.label}</dt>
              <dd>{fact.text}</dd>
            </div>
          ))}
        </dl>
      </div>
    </li>
  );
}
