// The editor of queries and games.

import { autocompletion, type CompletionContext, type CompletionResult } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { setDiagnostics, type Diagnostic } from "@codemirror/lint";
import { EditorState, type Text } from "@codemirror/state";
import { EditorView, keymap } from "@codemirror/view";
import type { Word } from "./built";

const theme = EditorView.theme({
  "&": { maxHeight: "24rem" },
  "&.cm-focused": { outline: "none" },
  ".cm-scroller": { fontFamily: "var(--mono)", lineHeight: "1.55", overflow: "auto" },
  ".cm-content": { padding: ".6rem .3rem", minHeight: "4rem", caretColor: "var(--ink)" },
  ".cm-lintRange-error": { background: "var(--bad-wash)", textDecoration: "underline wavy var(--bad)" },
  ".cm-tooltip": { background: "var(--card)", border: "1px solid var(--edge)", color: "var(--ink)" },
});

/** A message about a query ends with a piece of one line, and a mark under the place. */
function mistakeIn(text: Text, message: string): Diagnostic[] {
  const [, cause = "", piece = "", indent] = /^([^]*)\n {2}(.*)\n {2}( *)\^+$/.exec(message) ?? [];
  if (indent === undefined) return [];
  const [, row, column] = /line (\d+), column (\d+)/.exec(cause) ?? [];
  let from: number;
  if (Number(row) <= text.lines) {
    const line = text.line(Number(row));
    from = line.from + [...line.text].slice(0, Number(column) - 1).join("").length;
  } else {
    const [, dots = "", shown = ""] = /^(\.\.\.)?(.*?)(?:\.\.\.)?$/.exec(piece) ?? [];
    const start = text.toString().indexOf(shown);
    if (start < 0) return [];
    // A wide letter stands over two spaces of the mark's line.
    const wide = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\uff01-\uff60]/gu;
    const before = shown.replace(wide, "$&\0").slice(0, indent.length - dots.length);
    from = start + before.replaceAll("\0", "").length;
  }
  const to = from + (/^(\w+|.)/u.exec(text.sliceString(from, from + 40))?.[0].length ?? 0);
  return [
    { from: Math.min(from, text.length), to: Math.min(to, text.length), severity: "error", message: cause },
  ];
}

export class Editor {
  words: Word[] = [];
  private readonly view: EditorView;

  constructor(
    host: HTMLElement,
    private readonly onChange: (text: string) => void,
  ) {
    // In a shadow root its styles need no exception to the page's policy.
    const root = host.attachShadow({ mode: "open" });
    this.view = new EditorView({ parent: root, root, state: this.stateOf("") });
  }

  show(text: string): void {
    if (text !== this.view.state.doc.toString()) this.view.setState(this.stateOf(text));
  }

  /** Marks the place that a message points at. Any other message clears the mark. */
  mark(message: string): void {
    this.view.dispatch(setDiagnostics(this.view.state, mistakeIn(this.view.state.doc, message)));
  }

  insert(text: string): void {
    const { state } = this.view;
    const touchesWord = /[\w)"]$/.test(state.sliceDoc(0, state.selection.main.from));
    this.view.dispatch(state.replaceSelection(touchesWord ? ` ${text}` : text));
    this.view.focus();
  }

  private stateOf(doc: string): EditorState {
    const extensions = [
      theme,
      history(),
      keymap.of([...defaultKeymap, ...historyKeymap]),
      autocompletion({ override: [(context) => this.complete(context)], icons: false }),
      EditorView.lineWrapping,
      EditorView.contentAttributes.of({ "aria-label": "Query", tabindex: "0" }),
      EditorView.updateListener.of((update) => {
        if (update.docChanged) this.onChange(update.state.doc.toString());
      }),
    ];
    return EditorState.create({
      doc,
      extensions,
      selection: { anchor: doc.replaceAll("\r\n", "\n").length },
    });
  }

  private complete(context: CompletionContext): CompletionResult | null {
    const typed = context.matchBefore(/[a-z_]{2,}/);
    if (!typed && !context.explicit) return null;
    const calls = this.words.flatMap(({ forms, meaning }) =>
      forms.flatMap((form) => {
        const name = /^[a-z_]+\(/.exec(form)?.[0];
        return name ? [{ label: form, apply: form.endsWith("()") ? form : name, info: meaning }] : [];
      }),
    );
    return { from: typed?.from ?? context.pos, options: calls };
  }
}
