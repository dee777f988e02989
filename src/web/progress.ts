// The library calls `report` to tell of its progress.

export const progress: { listener?: (text: string) => void } = {};

export const report = (text: string): void => progress.listener?.(text);
