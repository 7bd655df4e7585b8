import type { Command } from 'commander';

export const addWatch: (program: Command) => void = () => undefined;
