// A form that writes a query about a deck list, and that follows the query as it is edited.

import { button, byId, make, scroller } from "./dom";
import type { Card, Deck } from "./messages";
import { cardsSeen, needsOf, queryOf, timingOf, type Need, type Timing } from "./plan";
import type { Question } from "./question";

const RELATIONS = { ">=": "At least", "<=": "At most", "==": "Exactly" };
const newNeed = (): Need => ({ relation: ">=", copies: 1, among: [] });
const quoted = (text: string): string => `"${text.replace(/["\\]/g, "\\$&")}"`;

/** The selector of each tag and card, with its label. A word that may mean two things gets its prefix. */
function choices(cards: Card[]): Map<string, string> {
  const [tags, names] = [[...new Set(cards.flatMap((card) => card.tags))], cards.map((card) => card.name)];
  const words = [...tags, ...names].map((word) => word.toLowerCase());
  // Ranks and suits have many spellings.
  const hasRanks = cards.some((card) => card.rank ?? card.suit);
  const selector = (kind: string, word: string): string => {
    const isShared = hasRanks || words.indexOf(word.toLowerCase()) !== words.lastIndexOf(word.toLowerCase());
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
  /** The draw as the question last had it. */
  private asked = "";
  /** Each makes the boxes of one line again. */
  private fillers: (() => void)[] = [];

  /** `onQuery` gets the query, which is empty until a card is chosen, and the cards that are seen. */
  constructor(private readonly onQuery: (query: string, draw: string) => void) {}

  /** Starts afresh, with the timing that the browser's history has kept, if any. */
  restore(timing: Timing | null): void {
    [this.timing, this.deck] = [timing ?? this.timing, undefined];
  }

  /** Shows the question, if the form can ask it. Controls are made again only if they differ from it. */
  follow(deck: Deck | undefined, question: Question): void {
    const [shown, before] = [this.deck, JSON.stringify([this.needs, this.timing])];
    const needs = formOf(question) ?? [];
    if (deck?.draw && deck.draw !== this.timing.usual) this.timing.opening = this.timing.usual = deck.draw;
    this.deck = deck;
    if (queryOf(needs) !== queryOf(this.needs)) this.needs = needs.length > 0 ? needs : [newNeed()];
    const asked =
      (question.get("ask") === "hand" && question.get("draw")) || (needs[0] ? `${deck?.draw}` : "");
    // A turn that is set before the first tick stays, unless the draw changes.
    if (asked && (needs[0] || asked !== this.asked))
      this.timing = timingOf(/^\s*\d+\s*$/.test(asked) ? Number(asked) : NaN, this.timing);
    else if (!asked && Number.isNaN(this.timing.turn)) this.timing.turn = 3;
    this.asked = asked;
    if (!deck || !shown || before !== JSON.stringify([this.needs, this.timing])) this.show();
    else if (deck !== shown) this.fillers.forEach((fill) => fill());
    this.describe();
  }

  private get draw(): string {
    return Number.isNaN(this.timing.turn) ? this.asked : String(cardsSeen(this.timing));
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

  private line(need: Need, index: number): HTMLElement {
    const options = Object.entries(RELATIONS).map(([sign, text]) => new Option(text, sign));
    const relation = make("select", { ariaLabel: "Relation" }, ...options);
    relation.value = need.relation;
    relation.oninput = () => this.update(need, { relation: relation.value });
    const boxes = make("div", { className: "row" });
    const tick = (word: string, isTicked: boolean): void =>
      this.update(need, { among: isTicked ? [...need.among, word] : need.among.filter((it) => it !== word) });
    this.fillers.push(() => {
      const all = choices(this.deck?.cards ?? []);
      const box = (word: string): HTMLElement =>
        tickBox(all.get(word) ?? word, need.among.includes(word), (isTicked) => tick(word, isTicked));
      boxes.replaceChildren(...[...new Set([...all.keys(), ...need.among])].map(box));
    });
    const copies = numberField("Copies", need.copies, (copies) => this.update(need, { copies }));
    const remove = button("Remove", () => {
      if (need.among.length > 0) this.update(need, { among: [] });
      this.setLines(this.needs.filter((it) => it !== need));
    });
    return make(
      "fieldset",
      { className: "need", ariaLabel: `Need ${index + 1}` },
      make("div", { className: "row" }, relation, copies, "of these", index > 0 ? remove : ""),
      scroller("Cards", boxes),
    );
  }

  private setLines(needs: Need[]): void {
    this.needs = needs;
    this.show();
    this.home.querySelector<HTMLElement>("fieldset:last-of-type select")?.focus();
  }

  private show(): void {
    if (!this.deck) return this.home.replaceChildren();
    const { timing } = this;
    this.fillers = [];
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
      ...this.needs.map((need, index) => this.line(need, index)),
      make("div", { className: "row" }, more, note),
      when,
      this.written,
    );
    this.fillers.forEach((fill) => fill());
  }
}
