import { type Command, InvalidArgumentError, Option } from 'commander';
import {
  DISPLAY_UNITS,
  EXPORT_FORMATS,
  type ExportFormat,
  type Options,
  type Query,
  type Scope,
  UserError,
} from '../protocol';
import * as values from './flagValues';

/** The flags of every command that reads inputs, as commander names them. */
export interface CommonFlags extends Omit<Options, 'ratios' | 'confidence'>, Omit<Scope, 'lanes'> {
  format: ExportFormat;
  out?: string;
  inputFormat?: string;
  filter?: string;
  metric?: string;
  view?: string;
  choose?: [string, string][];
  sort?: string;
  thread?: string[];
  ratio?: Options['ratios'];
  confidence?: string;
  loadFrom?: number;
  loadTo?: number;
  memory?: number;
}

const choice = (flags: string, help: string, choices: readonly string[]): Option =>
  new Option(flags, help).choices(choices);

function oneMoreChoice(text: string, earlier: [string, string][] = []): [string, string][] {
  const [, control, value] = /^([^=]+)=(.*)$/s.exec(text) ?? [];
  if (!control) throw new InvalidArgumentError('Expected CONTROL=VALUE, such as direction=bottom-up.');
  return [...earlier, [control, value]];
}

export function withCommonFlags(command: Command): Command {
  return command
    .optionsGroup('Output:')
    .addOption(choice('--format <format>', 'how to print the result', Object.keys(EXPORT_FORMATS)).default('text'))
    .option('--out <file>', 'write to this file, whole or not at all')
    .option('--view <id>', 'another tab of the panel, such as flame or sweep')
    .option('--choose <control=value>', 'pick from a drop-down of the view, such as direction=bottom-up', oneMoreChoice)
    .option('--filter <regex>', 'keep the series whose name matches', values.regularExpression)
    .option('--metric <name>', 'the metric to tabulate, such as self')
    .option('--sort <column>', 'sort by a column id, such as p99; add :asc for smallest first')
    .addOption(choice('--unit <unit>', 'the unit that times are shown in', DISPLAY_UNITS))
    .optionsGroup('Statistics:')
    .option('--stats <list>', 'the figures to compute, such as count,sum,p50,p99.99', values.statList)
    .addOption(
      choice('--percentile-method <method>', 'linear is numpy’s default; weibull is the (n+1) method', [
        'linear',
        'weibull',
      ]),
    )
    .option(
      '--trim <percent>',
      'add the mean and its interval after dropping this share at each end',
      values.numberIn(0, 50),
    )
    .addOption(choice('--confidence <percent>', 'of the trimmed mean’s interval', ['90', '95', '99']))
    .option(
      '--ratio <definition>',
      "derive a ratio of counters: 'name|numerator|denominator|scale'",
      values.oneMoreRatio,
    )
    .option('--cpu <name>', 'the CPU whose ratio definitions apply')
    .option(
      '--better <name=direction>',
      'say that a metric or counter is better when higher or lower',
      values.oneMoreDirection,
    )
    .optionsGroup('Scope:')
    .option('--from <time>', 'leave out what starts before this, such as 10ms', values.time)
    .option('--to <time>', 'leave out what starts at or after this', values.time)
    .option('--thread <name-or-id>', 'keep this thread, CPU or rank; repeat for several', values.oneMore)
    .option('--under <function>', 'keep the calls of this function and those beneath them')
    .option('--group-by <key>', 'name, category, thread or arg:KEY', values.groupBy)
    .addOption(choice('--across-lanes <how>', 'how CPUs or ranks combine', ['pool', 'each', 'sum', 'max']))
    .optionsGroup('Reading:')
    .option('--input-format <id>', 'in place of detection; `tracestat formats` lists them')
    .option('--load-from <time>', 'of a trace too large to hold, read only the calls that start from here', values.time)
    .option('--load-to <time>', '… and before here', values.time)
    .option(
      '--memory <megabytes>',
      'the memory budget of one input (default: half of the machine’s)',
      values.numberIn(1),
    );
}

export function queryOf(flags: CommonFlags, view: string): Query {
  const { from, to, thread, under, groupBy, acrossLanes, loadFrom, loadTo } = flags;
  const { stats, unit, percentileMethod, trim, threshold, better, ratio, cpu, production, kernelMarker } = flags;
  if ((from ?? 0) >= (to ?? Infinity)) throw new UserError('--from must be before --to.');
  if ((loadFrom ?? 0) >= (loadTo ?? Infinity)) throw new UserError('--load-from must be before --load-to.');
  const confidence = flags.confidence ? (Number(flags.confidence) as Options['confidence']) : undefined;
  return {
    view: flags.view ?? view,
    inputFormat: flags.inputFormat,
    load: (loadFrom ?? loadTo) === undefined ? undefined : { from: loadFrom, to: loadTo },
    filter: flags.filter,
    matchCase: true,
    metric: flags.metric,
    sort: flags.sort
      ? { column: flags.sort.replace(/:(asc|desc)$/, ''), descending: !flags.sort.endsWith(':asc') }
      : undefined,
    scope: { from, to, lanes: thread, under, groupBy, acrossLanes },
    options: {
      stats,
      unit,
      percentileMethod,
      trim: trim ?? (confidence && 0),
      confidence,
      threshold,
      better,
      ratios: ratio,
      cpu,
      production,
      kernelMarker,
    },
  };
}
