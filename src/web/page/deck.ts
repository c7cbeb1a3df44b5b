// A deck list as the engine read it, with a field for each card's tags.

import { byId, make, scroller } from "./dom";
import type { Deck } from "./messages";

const cell = (text: string): string => `"${text.replaceAll('"', '""')}"`;

/** The deck as a table that the engine reads. Its `board` keeps a tag such as Sideboard from moving a card. */
export function asTable({ cards, draw }: Deck): string {
  const flat = cards.map(({ name, count, rank, suit, tags, columns }) => ({
    ...{ name, count, board: "main", tags: tags.join("; ") },
    ...(rank && { rank }),
    ...(suit && { suit }),
    ...columns,
  }));
  const columns = [...new Set(flat.flatMap((card) => Object.keys(card)))];
  const rows = flat.map((card: Record<string, unknown>) =>
    columns.map((column) => String(card[column] ?? "")),
  );
  // This line marks a Yu-Gi-Oh deck, the one kind of list whose hand is 5.
  return [...(draw === 5 ? [["#main"]] : []), columns, ...rows]
    .map((row) => row.map((it) => (/[",;\n]/.test(it) ? cell(it) : it)).join(",") + "\n")
    .join("");
}

/** `onTagged` gets the deck with the new tags in it. */
export function showDeck(deck: Deck | undefined, onTagged: (deck: Deck) => void): void {
  const home = byId("deck-read");
  if (!deck) return home.replaceChildren();
  const rows = deck.cards.map((card) => {
    const tags = make("input", { value: card.tags.join(", "), ariaLabel: `Tags of ${card.name}` });
    tags.oninput = () => {
      card.tags = tags.value
        .split(/[,;]/)
        .map((tag) => tag.trim())
        .filter(Boolean);
      onTagged(deck);
    };
    return make(
      "tr",
      {},
      make("td", {}, String(card.count)),
      make("th", { scope: "row" }, card.name),
      make("td", {}, tags),
    );
  });
  const head = make(
    "tr",
    {},
    ...["Copies", "Card", "Tags"].map((text) => make("th", { scope: "col" }, text)),
  );
  home.replaceChildren(
    make("h3", {}, `As it was read: ${deck.size} cards`),
    scroller(
      "The deck as it was read",
      make("table", {}, make("thead", {}, head), make("tbody", {}, ...rows)),
    ),
    make(
      "small",
      {},
      "A tag, such as Land, names several cards at once. Tagging rewrites the list as a table of these cards; your browser's Back button undoes it.",
    ),
  );
}
