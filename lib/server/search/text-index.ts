import { toTerms } from './to-terms';

export interface Field {
  text: string;
  /** How many times each of its words counts. The default is 1. */
  weight?: number;
}

export interface Match {
  /** The document's place in the order of adding. */
  index: number;
  score: number;
}

const K1 = 1.2;
const B = 0.75;
/** One character is usually only part of a word. */
const LONE_CHARACTER = 0.6;

/** A BM25 index of documents in English and Chinese. */
export class TextIndex {
  /** For each term, flat pairs of a document and the term's weighted count in it. */
  private readonly postings = new Map<string, number[]>();
  private readonly lengths: number[] = [];
  private totalLength = 0;

  constructor(documents: Field[][] = []) {
    for (const fields of documents) this.add(fields);
  }

  add(fields: Field[]): void {
    const index = this.lengths.length;
    let length = 0;
    for (const { text, weight = 1 } of fields) {
      for (const term of toTerms(text)) {
        const pairs = this.postings.get(term);
        if (!pairs) this.postings.set(term, [index, weight]);
        else if (pairs.at(-2) === index) pairs.push((pairs.pop() ?? 0) + weight);
        else pairs.push(index, weight);
        length += weight;
      }
    }
    this.lengths.push(length);
    this.totalLength += length;
  }

  /** How much a match on this term tells: more if few documents hold it. */
  weigh(term: string): number {
    const holders = (this.postings.get(term)?.length ?? 0) / 2;
    const rarity = Math.log(1 + (this.lengths.length - holders + 0.5) / (holders + 0.5));
    return term.length === 1 ? rarity * LONE_CHARACTER : rarity;
  }

  /** The best documents that share a term with the query, best first. */
  search(query: string, limit: number, allow: (index: number) => boolean = () => true): Match[] {
    const count = this.lengths.length;
    const scores = new Float64Array(count);
    for (const term of new Set(toTerms(query))) {
      const pairs = this.postings.get(term) ?? [];
      const weight = this.weigh(term);
      for (let at = 0; at < pairs.length; at += 2) {
        const index = pairs[at] ?? 0;
        const frequency = pairs[at + 1] ?? 0;
        const relativeLength = ((this.lengths[index] ?? 0) * count) / this.totalLength;
        const saturation = frequency / (frequency + K1 * (1 - B + B * relativeLength));
        scores[index] = (scores[index] ?? 0) + weight * saturation;
      }
    }

    const best: Match[] = [];
    scores.forEach((score, index) => {
      if (!(score > (best[limit - 1]?.score ?? 0)) || !allow(index)) return;
      best.splice(best.findLastIndex((match) => match.score >= score) + 1, 0, { index, score });
      best.splice(limit);
    });
    return best;
  }
}
