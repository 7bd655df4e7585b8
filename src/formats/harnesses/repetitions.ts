import type { Metric } from '../../model';
import type { RunBuilder } from '../shared/runBuilder';

/**
 * Adds the repetitions of one series, grouped by the process that measured them. Several processes become lanes,
 * since only their scatter shows run-to-run noise.
 */
export function addRepetitions(out: RunBuilder, subject: number, metric: Metric, byProcess: number[][]): void {
  const processes = byProcess.filter((values) => values.some(Number.isFinite));
  const forked = processes.length > 1;
  const table = out.rows(
    forked ? { grain: 'trial', metric, columns: ['lane'], ownProcess: 'lane' } : { grain: 'trial', metric },
  );
  processes.forEach((values, i) => {
    const lane = forked ? out.lane({ kind: 'fork', name: `fork ${i + 1}`, id: `${i + 1}` }) : 0;
    for (const value of values) {
      if (!Number.isFinite(value)) continue;
      const row = table.add(subject, value);
      if (forked) table.lane[row] = lane;
    }
  });
}
