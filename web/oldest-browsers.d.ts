// tsconfig.json stops at ES2022, because Firefox 114 lacks ES2023's `with`, `toSorted` and their
// kind. These are the later additions that every supported browser has.

interface ReadonlyArray<T> {
  findLast(test: (item: T, index: number) => unknown): T | undefined;
  findLastIndex(test: (item: T, index: number) => unknown): number;
}

interface Array<T> extends Pick<ReadonlyArray<T>, "findLast" | "findLastIndex"> {}
