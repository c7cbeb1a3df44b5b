// A form that writes a query about a deck list, and that follows the query as it is edited.

import { button, byId, make, scroller } from "./dom";
import type { Deck } from "./messages";
import { cardsSeen, needsOf, queryOf, timingOf, type Need, type Timing } from "./plan";
import type { Question } from "./question";

const RELATIONS = { ">=": "At least", "<=": "At most", "==": "Exactly" };
const newNeed = (): Need => ({ relation: ">=", copies: 1, among: [] });
const quoted = (text: string): string => `"${text.replace(/["\\]/g, "\\$&")}"`;

/** The selector of each tag and card, with its label. A word that may mean two things gets its prefix. */
function choices({ cards }: Deck): Map<string, string> {
  const [tags, names] = [[...new Set(cards.flatMap((card) => card.tags))], cards.map((card) => card.name)];
  const words = [...tags, ...names].map((word) => word.toLowerCase());
  const selector = (kind: string, word: string): string => {
    const isShared = words.indexOf(word.toLowerCase()) !== words.lastIndexOf(word.toLowerCase());
    const isPlain = /^[A-Z][A-Za-z]{2,}$/.test(word) && !/^(not|and)$/i.test(word);
    return (isShared ? `${kind}:` : "") + (isPlain ? word : quoted(word));
  };
  return new Map([
    ...tags.map((tag): [string, string] => [selector("tag", tag), `Any ${tag}`]),
    ...names.map((name): [string, string] => [selector("name", name), name]),
  ]);
}

function numberField(ariaLabel: string, value: number, take: (value: number) => void): HTMLElement {
  const input = make("input", { type: "number", min: "0", valueAsNumber: value, ariaLabel, required: true });
  input.oninput = () => input.validity.valid && take(input.valueAsNumber);
  return input;
}

function tickBox(label: string, checked: boolean, take: (checked: boolean) => void): HTMLElement {
  const box = make("input", { type: "checkbox", checked });
  box.oninput = () => take(box.checked);
  return make("label", { className: "chip" }, box, label);
}

/** The form's lines for a question, if it is one that the form can ask. */
export function formOf(question: Question): Need[] | undefined {
  return question.get("ask") === "hand" ? needsOf(question.get("query") ?? "") : undefined;
}

export class Builder {
  /** The question holds only the sum of this. */
  timing: Timing = { usual: 7, opening: 7, turn: 3, drawsFirst: false };
  private readonly home = byId("builder");
  private readonly written = make("output", { className: "written", ariaLabel: "The form's query" });
  private deck?: Deck;
  private needs = [newNeed()];
  /** The range of draws that is asked for, while the form names no turn. */
  private range = "";

  /** `onQuery` gets the query, which is empty until a card is chosen, and the cards that are seen. */
  constructor(private readonly onQuery: (query: string, draw: string) => void) {}

  /** Shows the question, if the form can ask it. Controls are made again only if they differ from it. */
  follow(deck: Deck | undefined, question: Question): void {
    const [shown, before] = [this.deck, JSON.stringify([this.needs, this.timing])];
    const needs = formOf(question) ?? [];
    if (deck?.draw && deck.draw !== this.timing.usual) this.timing.opening = this.timing.usual = deck.draw;
    this.deck = deck;
    if (queryOf(needs) !== queryOf(this.needs)) this.needs = needs.length > 0 ? needs : [newNeed()];
    if (needs.length > 0) {
      this.range = question.get("draw") ?? String(deck?.draw);
      this.timing = timingOf(/^\s*\d+\s*$/.test(this.range) ? Number(this.range) : NaN, this.timing);
    } else if (Number.isNaN(this.timing.turn)) this.timing.turn = 3;
    if (deck !== shown || before !== JSON.stringify([this.needs, this.timing])) this.show();
    this.describe();
  }

  private get draw(): string {
    return Number.isNaN(this.timing.turn) ? this.range : String(cardsSeen(this.timing));
  }

  private describe(): void {
    const query = queryOf(this.needs);
    this.written.value = query ? `${query}, in ${this.draw} cards` : "Tick a card or a tag to write a query.";
  }

  private update<Part extends object>(part: Part, change: Partial<Part>): void {
    Object.assign(part, change);
    this.describe();
    // A query of the visitor's own stays until a card is ticked.
    if (queryOf(this.needs) || "among" in change) this.onQuery(queryOf(this.needs), this.draw);
  }

  private line(need: Need, index: number, all: Map<string, string>): HTMLElement {
    const options = Object.entries(RELATIONS).map(([sign, text]) => new Option(text, sign));
    const relation = make("select", { ariaLabel: "Relation" }, ...options);
    relation.value = need.relation;
    relation.oninput = () => this.update(need, { relation: relation.value });
    const boxes = [...new Set([...all.keys(), ...need.among])].map((word) =>
      tickBox(all.get(word) ?? word, need.among.includes(word), (isTicked) =>
        this.update(need, {
          among: isTicked ? [...need.among, word] : need.among.filter((it) => it !== word),
        }),
      ),
    );
    const copies = numberField("Copies", need.copies, (copies) => this.update(need, { copies }));
    const remove = button("Remove", () => {
      if (need.among.length > 0) this.update(need, { among: [] });
      this.setLines(this.needs.filter((it) => it !== need));
    });
    return make(
      "fieldset",
      { className: "need", ariaLabel: `Need ${index + 1}` },
      make("div", { className: "row" }, relation, copies, "of these", index > 0 ? remove : ""),
      scroller("Cards", make("div", { className: "row" }, ...boxes)),
    );
  }

  private setLines(needs: Need[]): void {
    this.needs = needs;
    this.show();
    this.home.querySelector<HTMLElement>("fieldset:last-of-type select")?.focus();
  }

  private show(): void {
    if (!this.deck) return this.home.replaceChildren();
    const [all, timing] = [choices(this.deck), this.timing];
    const more = button("And also…", () => this.setLines([...this.needs, newNeed()]));
    const note = make("small", {}, "A card counts toward every line that it matches.");
    const when = make(
      "div",
      { className: "row" },
      "By turn",
      numberField("Turn", timing.turn, (turn) => this.update(this.timing, { turn })),
      "from a hand of",
      numberField("Opening hand", timing.opening, (opening) => this.update(this.timing, { opening })),
      tickBox("I draw on turn 1", timing.drawsFirst, (drawsFirst) =>
        this.update(this.timing, { drawsFirst }),
      ),
    );
    this.home.replaceChildren(
      make("h3", {}, "What is the chance of…"),
      ...this.needs.map((need, index) => this.line(need, index, all)),
      make("div", { className: "row" }, more, note),
      when,
      this.written,
    );
  }
}
