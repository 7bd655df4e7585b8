import type { Command } from 'commander';

export const addRank: (program: Command) => void = () => undefined;
