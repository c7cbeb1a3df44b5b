// What the form asks, and the query that says it. Each is made from the other.

export interface Need {
  relation: string;
  copies: number;
  /** Tags and names, as a query writes them. */
  among: string[];
}

export interface Timing {
  /** The deck's usual hand, which `opening` starts from. */
  usual: number;
  opening: number;
  /** Turn 0 is the opening hand. It is `NaN` if the draw is a range, or is less than that hand. */
  turn: number;
  drawsFirst: boolean;
}

const WORD = String.raw`(?:tag:|name:)?(?:"(?:[^"\\]|\\.)*"|[\p{L}\p{N}_]+)`;
const NEED = new RegExp(String.raw`count\((${WORD}(?:, ${WORD})*)\) ([<>=]=) (\d+)`, "gu");

export function queryOf(needs: Need[]): string {
  return needs
    .filter(({ among }) => among.length > 0)
    .map(({ among, relation, copies }) => `count(${among.join(", ")}) ${relation} ${copies}`)
    .join(" and ");
}

/** `undefined` unless the form would write just this query. */
export function needsOf(query: string): Need[] | undefined {
  const needs = [...query.matchAll(NEED)].map(([, among = "", relation = "", copies]) => ({
    among: [...among.matchAll(new RegExp(WORD, "gu"))].map(([word]) => word),
    relation,
    copies: Number(copies),
  }));
  return queryOf(needs) === query.trim() ? needs : undefined;
}

export function cardsSeen({ opening, turn, drawsFirst }: Timing): number {
  return opening + Math.max(0, turn - Number(!drawsFirst));
}

/** The timing with the turn by which so many cards are seen. */
export function timingOf(seen: number, near: Timing): Timing {
  if (cardsSeen(near) === seen) return near;
  return { ...near, turn: seen < near.opening ? NaN : seen - near.opening + Number(!near.drawsFirst) };
}
