// A question is the keys and values of its link. This writes it for the other front ends too.

import { quote } from "shlex";
import type { Field, Pairs } from "./messages";

export type Question = URLSearchParams;

export const KINDS: Record<string, { name: string; query?: string; start: string }> = {
  hand: { name: "Hand", query: "A statistic or a condition of a hand", start: "query=poker()" },
  until: { name: "Until", query: "Deal cards until", start: "query=count(A) >= 1" },
  order: {
    name: "Order",
    query: "A summary of the order of the cards",
    start: "query=1 %2B longest(same(colour))",
  },
  play: {
    name: "Game",
    query: "The rules of a game",
    start:
      "query=deck Red=5, Black=5%0Awhile count()@deck > 0 {%0A    choose stop { break } or turn { draw 1 }%0A}%0Aend with count(Red) - count(Black)",
  },
  piles: { name: "Piles", query: "The number of values, such as 60 or 1..20", start: "query=13" },
  "straight-flush": { name: "Straight flushes", start: "level=2&trials=0" },
};

/** A deck of several lines is a list, and any other is a name or a line of counts. */
export function deckList(question: Question): string {
  const deck = question.get("deck") ?? "";
  return deck.includes("\n") ? deck : "";
}

const JUDGING = ["as", "tolerance", "claim-trials", "alpha", "exhaustive"];

/** What is filled in. How to judge a claim waits until there is one. */
export function pairsOf(question: Question): Pairs {
  const pairs = [...question].filter(([, value]) => value.trim() !== "");
  const hasClaim = pairs.some(([key]) => key === "check" || key === "check-file");
  return pairs.filter(([key]) => hasClaim || !JUDGING.includes(key));
}

/** What goes into code that a visitor may run. A link's other keys could be code themselves. */
function knownOf(question: Question, fields: Field[]): [kind: string, pairs: Pairs] {
  const isKnown = ([key]: [string, string]): boolean =>
    key === "query" || fields.some((it) => it.key === key);
  return [fields.length > 0 ? (question.get("ask") ?? "") : "hand", pairsOf(question).filter(isKnown)];
}

const isSwitch = (fields: Field[], key: string): boolean =>
  fields.some((it) => it.key === key && it.isSwitch);

export function asCommand(question: Question, fields: Field[]): string {
  const [kind, pairs] = knownOf(question, fields);
  const words = [`exactdeal ${kind}`];
  let piped = "";
  for (const [key, value] of pairs) {
    const flag = `--${key}`;
    if (key === "query") words.splice(1, 0, quote(value.replace(/^--/, " --")));
    else if (key === "encoding") continue;
    else if (isSwitch(fields, key)) words.push(...(value === "true" ? [flag] : []));
    else if (key === "check-file" || (key === "deck" && deckList(question))) {
      const printed = `printf %s ${quote(value)}`;
      words.push(flag, piped ? `<(${printed})` : "-");
      piped ||= `${printed} | `;
    } else words.push(value.startsWith("-") ? quote(`--${key}=${value}`) : `${flag} ${quote(value)}`);
  }
  return piped + words.filter((word) => word !== "--log" && word !== "--standalone").join(" ");
}

const WRITING = ["full", "sort", "columns", "caption", "term", "triangle", "guess"];
const NO_KEYWORD = ["query", "param", "check", "check-file", "encoding", "log", "standalone"];

export function asPython(question: Question, fields: Field[]): string {
  const text = (value: string): string => JSON.stringify(value);
  const [kind, pairs] = knownOf(question, fields);
  // Python simulates only when it is told to.
  const simulates = kind === "straight-flush" || question.get("method") === "simulate";
  if (simulates && !pairs.some(([key]) => key === "trials")) pairs.push(["trials", "1000000"]);
  const keywords = (isWanted: (key: string) => boolean): string[] =>
    pairs.flatMap(([key, value]) => {
      if (!isWanted(key) || (deckList(question) && key === "sections")) return [];
      if (isSwitch(fields, key)) return value === "true" ? [`${key.replaceAll("-", "_")}=True`] : [];
      if (key !== "deck" || !deckList(question)) {
        return [
          `${key === "as" ? "roles" : key.replaceAll("-", "_")}=${/^(0|[1-9]\d*)$/.test(value) && key !== "caption" ? value : text(value)}`,
        ];
      }
      const sections = question.get("sections");
      return [`deck=ed.Deck.from_text(${text(value)}${sections ? `, sections=${text(sections)}` : ""})`];
    });
  const params = pairs
    .filter(([key]) => key === "param")
    .map(([, it]) =>
      it
        .split(/=(.*)/s, 2)
        .map((side) => text(side.trim()))
        .join(": "),
    );
  const query = pairs.filter(([key]) => key === "query").map(([, value]) => text(value));
  const own = keywords((key) => ![...JUDGING, ...WRITING, ...NO_KEYWORD].includes(key));
  const given = [...query, ...own, ...(params.length > 0 ? [`params={${params.join(", ")}}`] : [])];
  const writing = keywords((key) => WRITING.includes(key));
  const lines = [
    "import exactdeal as ed\n",
    `answer = ed.${kind.replace("-", "_")}(${given.join(", ")})`,
    writing.length > 0 ? `print(answer.render("text", ${writing.join(", ")}))` : "print(answer)",
  ];
  const judged = (claim: string): string =>
    `print(answer.check(${[claim, ...keywords((key) => [...JUDGING, "term", "triangle"].includes(key))].join(", ")}))`;
  const [number, table] = [question.get("check")?.trim(), question.get("check-file")];
  if (number) lines.push(judged(text(number)));
  if (table?.trim()) {
    lines.unshift("from pathlib import Path\nfrom tempfile import TemporaryDirectory\n");
    lines.push("with TemporaryDirectory() as folder:", '    claim = Path(folder, "claim")');
    lines.push(`    claim.write_text(${text(table)}, encoding="utf-8")`, `    ${judged("file=claim")}`);
  }
  return lines.join("\n") + "\n";
}
