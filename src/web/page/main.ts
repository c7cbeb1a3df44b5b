// The page. The address holds the question: every field writes to it, and the answer follows it.

import { showAnswer, showFailure, showPrompt } from "./answer";
import { Builder, formOf } from "./builder";
import { words } from "./built";
import { asTable, showDeck } from "./deck";
import { byId, make, onFile, worded } from "./dom";
import { Editor } from "./editor";
import { Engine } from "./engine";
import { setUpGallery, showWords } from "./gallery";
import type { Deck, Failure, Field } from "./messages";
import { showOptions } from "./options";
import { KINDS, asCommand, asPython, deckList, pairsOf, type Question } from "./question";
import { offer, onShare } from "./share";

const FIRST_QUESTION = "ask=hand&query=count(Land)&deck=Land=24, Other=36&draw=7";
/** A file goes into the link, and browsers limit the length of that. */
const MOST_FILE_BYTES = 500 * 1024;
const TYPING_MILLISECONDS = 250;
/** The queries that the page puts in by itself. They need not suit a visitor's deck. */
const STARTERS = [FIRST_QUESTION, ...Object.values(KINDS).map((kind) => kind.start)].map((link) =>
  new URLSearchParams(link).get("query"),
);

class Page {
  private question: Question = new URLSearchParams();
  /** The last question of each other kind. */
  private readonly others = new Map<string, Question>();
  /** The visitor's latest list, which goes with them from one kind to another. */
  private carried: [list: string, sections: string] = ["", ""];
  private readonly builder = new Builder((query, draw) => this.build(query, draw));
  private readonly editor = new Editor(byId("editor"), (text) => this.set("query", text));
  private readonly list = byId<HTMLTextAreaElement>("list");
  private readonly claim = byId<HTMLTextAreaElement>("claim");
  /** The list as it was read, and the options that it was read from. */
  private deck?: Deck;
  private listed = "";
  /** The list that the table of tags last wrote, and so already shows. */
  private tagged = "";
  private timer?: number;
  private runs = 0;

  constructor(
    private readonly engine: Engine,
    private readonly fieldsOf: Record<string, Field[]>,
  ) {
    byId("kinds").append(
      ...Object.entries(KINDS).map(([value, { name }]) =>
        make(
          "label",
          {},
          make("input", { type: "radio", name: "ask", value, onchange: () => this.change(value) }),
          name,
        ),
      ),
    );
    this.list.oninput = () => this.setList(this.list.value);
    this.claim.oninput = () => this.setClaim(this.claim.value);
    onFile(byId("list-file"), document.body, (file) => void this.open(file, (text) => this.setList(text)));
    onFile(
      byId("claim-file"),
      byId("claim-panel"),
      (file) => void this.open(file, (text) => this.setClaim(text)),
    );
    onShare((format) => this.write(format));
    // Until the engine has loaded, there is nothing that it could stop.
    byId("stop").hidden = false;
    byId("stop").onclick = () => engine.stop();
    byId("again").onclick = () => void this.answer();
    engine.onProgress = (stage, done) => {
      byId("stage").textContent = stage;
      byId<HTMLProgressElement>("progress").value = done;
    };
    engine.onNotice = (notice) => {
      const [notes, note] = [byId("notes"), make("p", { className: "banner" }, ...worded(notice))];
      if (!notes.textContent.includes(note.textContent)) notes.append(note);
    };
    addEventListener("popstate", () => this.load());
  }

  load(): void {
    this.question = new URLSearchParams(location.hash.slice(1) || FIRST_QUESTION);
    if (!this.question.has("ask")) this.question.set("ask", "hand");
    this.builder.restore(history.state);
    this.listed = this.tagged = "";
    this.show();
    void this.answer();
  }

  private get kind(): string {
    return this.question.get("ask") ?? "";
  }

  private get fields(): Field[] {
    return Object.hasOwn(this.fieldsOf, this.kind) ? (this.fieldsOf[this.kind] ?? []) : [];
  }

  private show(): void {
    const { question, kind } = this;
    byId("kinds")
      .querySelectorAll("input")
      .forEach((radio) => (radio.checked = radio.value === kind));
    byId("query-label").textContent = KINDS[kind]?.query ?? "";
    byId("query").hidden = !KINDS[kind]?.query;
    this.editor.show(question.get("query") ?? "");
    this.editor.words = words.filter((word) => word.asks.includes(kind));
    showWords(this.editor.words, (form) => this.editor.insert(form));
    showOptions(this.fields, question, () => this.changed());
    this.list.value = deckList(question);
    this.claim.value = question.get("check-file") ?? question.get("check") ?? "";
    byId<HTMLDetailsElement>("list-panel").open ||= this.list.value !== "";
    byId<HTMLDetailsElement>("claim-panel").open ||= this.claim.value !== "";
  }

  /** Leaves the question as it stands in the browser's history, before a step that replaces text. */
  private remember(): void {
    history.pushState(this.builder.timing, "", `#${this.question}`);
  }

  private change(kind: string): void {
    this.remember();
    const takesList = (name: string): boolean => ["hand", "until", "order"].includes(name);
    const list = deckList(this.question);
    if (list || takesList(this.kind)) this.carried = [list, this.question.get("sections") ?? ""];
    this.others.set(this.kind, this.question);
    this.question = this.others.get(kind) ?? new URLSearchParams(`ask=${kind}&${KINDS[kind]?.start}`);
    if (takesList(kind) && (this.carried[0] || deckList(this.question))) {
      this.set("deck", this.carried[0]);
      this.set("sections", this.carried[1]);
    }
    this.show();
    this.changed();
  }

  private set(key: string, value: string): void {
    if (value) this.question.set(key, value);
    else this.question.delete(key);
    this.changed();
  }

  private setList(text: string): void {
    if (text && !deckList(this.question)) this.remember();
    this.set("deck", text.trim() && text.replace(/\n?$/, "\n"));
    showOptions(this.fields, this.question, () => this.changed());
  }

  private setClaim(text: string): void {
    const isTable = !/^(Fraction\(.*\)|[-−+.\d](?!.*, ).*)$/.test(text.trim());
    this.question.delete(isTable ? "check" : "check-file");
    this.set(isTable ? "check-file" : "check", text);
  }

  private async open(file: File, take: (text: string) => void): Promise<void> {
    this.engine.stop();
    try {
      if (file.size > MOST_FILE_BYTES)
        throw new Error("the page takes a file of up to 500K; give a larger one to the command");
      const bytes = new Uint8Array(await file.arrayBuffer());
      const text = await this.engine.call("decode", bytes, this.question.get("encoding") ?? "utf-8");
      this.remember();
      take(text);
      this.show();
    } catch (failure) {
      showFailure(failure as Failure, "");
    }
  }

  private changed(): void {
    clearTimeout(this.timer);
    this.timer = window.setTimeout(() => void this.answer(), TYPING_MILLISECONDS);
    byId("answer").ariaBusy = "true";
    history.replaceState(this.builder.timing, "", `#${this.question}`);
  }

  private build(query: string, draw: string): void {
    if (!formOf(this.question)) this.remember();
    // The form's query is a yes or no already.
    const isKept = ([key]: [string, string]): boolean =>
      !["at-least", "at-most"].includes(key) && (this.fieldsOf.hand?.some((it) => it.key === key) ?? false);
    const kept = [...this.question].filter(isKept);
    this.question = new URLSearchParams([["ask", "hand"], ["query", query], ...kept]);
    this.question.set("draw", draw);
    this.show();
    this.changed();
  }

  private tag(deck: Deck): void {
    if (deckList(this.question) !== this.tagged) this.remember();
    this.question.delete("sections");
    this.list.value = this.tagged = asTable(deck);
    this.setList(this.tagged);
  }

  private async readList(): Promise<void> {
    const list = deckList(this.question);
    const pairs = pairsOf(this.question).filter(([key]) => key === "sections" || key === "deck");
    const wanted = list && JSON.stringify(pairs);
    if (!wanted || wanted !== this.listed) {
      // If the list is refused, so is the question, with the same message.
      this.deck = wanted
        ? await this.engine.call("list", [["ask", "deck"], ...pairs]).catch(() => undefined)
        : undefined;
      this.listed = this.deck ? wanted : "";
      // Making the rows again would take the focus from somebody who is typing in them.
      if (!list || list !== this.tagged) {
        this.tagged = "";
        showDeck(this.deck, (deck) => this.tag(deck));
      }
    }
    this.builder.follow(this.deck, this.question);
  }

  private async answer(): Promise<void> {
    const run = ++this.runs;
    const [pairs, command] = [pairsOf(this.question), asCommand(this.question, this.fields)];
    const panel = byId("answer");
    clearTimeout(this.timer);
    this.timer = undefined;
    this.engine.stop();
    panel.ariaBusy = "true";
    byId("progress").removeAttribute("value");
    for (const id of ["stage", "notes", "status"]) byId(id).replaceChildren();
    const written = (format: string): Promise<string | undefined> =>
      this.engine.call("write", format).catch(() => undefined);
    let isAnswered = false;
    try {
      await this.readList();
      if (run !== this.runs) return;
      const summary = await this.engine.call("solve", pairs, command);
      const [html, fraction, svg] = await Promise.all([
        this.engine.call("write", "html"),
        written("fraction"),
        written("svg"),
      ]);
      if (run !== this.runs) return;
      showAnswer({ summary, html, fraction, svg });
      this.editor.mark("");
      offer(
        (format) =>
          ({ svg: Boolean(svg), bfile: summary.isRange, strategy: this.kind === "play" && !summary.isRange })[
            format
          ] ?? true,
      );
      isAnswered = true;
    } catch (failure) {
      if (run !== this.runs) return;
      const { message } = failure as Failure;
      const query = this.question.get("query") ?? "";
      const isUnasked =
        this.deck &&
        (query ? STARTERS.includes(query) && message.includes(`\n  ${query}\n`) : formOf(this.question));
      if (isUnasked) showPrompt();
      else showFailure(failure as Failure, command);
      this.editor.mark(isUnasked ? "" : message);
      offer((format) => ["link", "command", "python"].includes(format));
    }
    byId("again").hidden = isAnswered;
    if (document.activeElement === byId("stop")) byId(isAnswered ? "format" : "again").focus();
    if (this.timer === undefined) panel.ariaBusy = "false";
  }

  private async write(format: string): Promise<string> {
    if (format === "link") return `${location.href.split("#")[0]}#${this.question}`;
    if (format === "command") return `${asCommand(this.question, this.fields)}\n`;
    if (format === "python") return asPython(this.question, this.fields);
    if (byId("answer").ariaBusy === "true") throw new Error("Wait for the answer.");
    return this.engine.call("write", format);
  }
}

async function start(): Promise<void> {
  setUpGallery();
  const engine = await Engine.load();
  new Page(engine, await engine.call("fields")).load();
}

start().catch(() => {
  showFailure({ message: "this browser cannot run the engine; try a newer one", isPastLimit: false }, "");
  byId("answer").ariaBusy = "false";
});
