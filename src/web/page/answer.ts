// Shows the engine's report: the headline first, then the figure, the facts and the tables.

import { byId, make, scroller, worded } from "./dom";
import type { Failure, Summary } from "./messages";

export interface Found {
  summary: Summary;
  html: string;
  fraction?: string;
  svg?: string;
}

const sentence = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);

function splitFact(item: Element): [string, string] {
  const [label = "", value = ""] = item.textContent.split(/: (.*)/s);
  return [label, value];
}

function restyled(block: Element): Element {
  if (block.matches("table")) return scroller("Table", block);
  if (block.matches("pre")) return scroller("Digits", block);
  if (block.matches("p:has(> strong)")) return make("h3", {}, block.textContent);
  if (!block.matches("ul")) return block;
  const facts = [...block.children].map(splitFact);
  return make("dl", {}, ...facts.flatMap(([label, value]) => [make("dt", {}, label), make("dd", {}, value)]));
}

function banner(className: string, title: string, text: string): HTMLElement {
  return make("p", { className: `banner ${className}` }, make("strong", {}, title), " ", text);
}

export function showAnswer({ summary, html, fraction, svg }: Found): void {
  // The engine escapes every text of the user's, and no script can run under the page's policy.
  const report = make("template", { innerHTML: html }).content;
  const [caption, ...blocks] = report.querySelectorAll(".exactdeal > :not(svg)");
  const facts = [...(blocks[0]?.querySelectorAll("li") ?? [])];
  const lead = facts.find((fact) => /^(Mean|Chance|Estimated)/.test(fact.textContent));
  const top: Element[] = [make("h2", {}, caption?.textContent ?? "")];
  if (lead) {
    const [label, value] = splitFact(lead);
    const [number = "", rest = ""] = value.split(/, (.*)/s);
    top.push(
      make(
        "p",
        { className: "headline" },
        make("span", {}, label),
        " ",
        make("strong", {}, number),
        " ",
        rest,
      ),
    );
    lead.remove();
    byId("status").textContent = `${label}: ${value}`;
  }
  if (lead && fraction && !summary.isRange) {
    facts.find((fact) => fact.textContent.startsWith("Fraction"))?.remove();
    top.push(
      scroller(
        "The exact fraction",
        make("p", { className: "fraction" }, "Exactly ", make("code", {}, fraction.trim())),
      ),
    );
  }
  const { check } = summary;
  if (check) {
    const [className, title] = check.holds
      ? ["good", "The claim holds."]
      : ["bad", check.verdict === "undecided" ? "Undecided." : "The claim fails."];
    top.push(banner(className, title, check.reason));
    byId("status").append(`. ${title}`);
  }
  if (!summary.isConfirmed)
    top.push(banner("bad", "Not confirmed.", "The cross-check or the simulation disagrees."));
  if (svg) {
    const src = `data:image/svg+xml,${encodeURIComponent(svg)}`;
    top.push(make("img", { src, alt: "A figure of the answer. The table below has its numbers." }));
  }
  byId("status").classList.toggle("bad", check?.holds === false || !summary.isConfirmed);
  byId("report").replaceChildren(...top, ...blocks.map(restyled));
}

export function showFailure({ message, isPastLimit }: Failure, command: string): void {
  const [cause = "", ...place] = message.split("\n");
  const parts: Element[] = [make("p", { className: "banner bad" }, ...worded(sentence(cause)))];
  if (place.length > 0) parts.push(scroller("The place", make("pre", {}, place.join("\n"))));
  if (isPastLimit) {
    parts.push(make("p", {}, "The command has more time and memory, and uses every core:"));
    parts.push(scroller("The command", make("pre", {}, command)));
  }
  byId("report").replaceChildren(...parts);
  byId("status").textContent = cause;
  byId("status").classList.add("bad");
}

export function showPrompt(): void {
  const text = "Tag its cards and tick some in the form under it, or write a query about them.";
  byId("report").replaceChildren(banner("", "Your list has been read.", text));
}
