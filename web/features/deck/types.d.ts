// The replies of pyengine/app/ops/deck.py.

import type { Chart } from "../../ui/odds.js";

export type Verdict = "over" | "unknown" | "within";

export interface About {
  rules: { name: string; title: string; limits: number[] }[];
  league: string;
  rarities: string[];
  limit: { low: number; high: number };
  copies: { low: number; high: number };
  mostWants: number;
  groups: Record<Verdict, string>;
  rulings: string[];
  credits: string;
  scryfall: { api: string; gap: number; timeout: number };
}

export interface Card {
  key: string;
  name: string;
  copies: number;
  drawn: number;
  rarity: string | null;
  source: string | null;
  exemption: number | "any" | null;
  verdict: Verdict;
  standing: string;
  origin: string;
}

export interface Want {
  name: string;
  copies: number;
}

export interface ScryfallRequest {
  path: string;
  body: string | null;
  weight: number;
  context: unknown;
}

export interface Result {
  verdict: Verdict;
  headline: string;
  summary: string;
  title: string | null;
  size: string;
  tally: string;
  tallies: Record<string, string>;
  cards: Card[];
  unread: { line: number; text: string; reason: string }[];
  remarks: string[];
  trimming: string;
  variety: string;
  exports: Record<string, string>;
  odds: { want: Want[]; title: string; charts: Chart[] } | null;
  hand: { name: string; cut: boolean }[] | null;
  lookup: {
    requests: ScryfallRequest[];
    notice: string;
    cutShort: string | null;
  } | null;
  link: string | null;
  noLink: string | null;
}
