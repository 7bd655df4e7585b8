// A uftrace.data folder, read without uftrace.
import { CallBuilder } from '../../shared/calls/callBuilder';
import type { FolderFormat } from '../../shared/format';
import { Input } from '../../shared/input';
import type { RunBuilder } from '../../shared/runBuilder';
import type { Folder } from '../../shared/source';
import { ArgumentSpecs } from './argumentSpecs';
import { baseName, type Files, linesOf } from './files';
import { Frames } from './frames';
import { Functions } from './functions';
import { Feature, type Info, INFO_MAGIC, readInfo } from './info';
import { Record } from './records';
import { Schedule } from './schedule';
import { Symbolizer } from './symbolizer';
import { Clock, Tasks } from './tasks';
import { type Recording, ThreadReader } from './threadReader';

const THREAD_FILE = /^\d+\.dat$/;
/** Room in each thread for the calls that have an entry but no exit. */
const OPEN_CALLS = 256;
const DAY_SECONDS = 86_400;

export const uftraceRecording: FolderFormat = {
  id: 'uftrace',
  title: 'uftrace recording',

  async sniffFolder(folder) {
    const files = await filesOf(folder);
    const info = files.get('info');
    if (info && (await Input.open(info)).head.text.startsWith(INFO_MAGIC)) return 3;
    return files.has('task.txt') && [...files.keys()].some((name) => THREAD_FILE.test(name)) ? 2 : 0;
  },

  async read(folder, out, { argument, filter }) {
    const files = await filesOf(folder);
    const info = await readInfo(files.get('info'));
    const { littleEndian } = info;
    const tasks = new Tasks(await linesOf(files.get('task.txt')));
    const clock = new Clock(tasks.originSeconds, littleEndian);
    const functions = new Functions(out, new Symbolizer(files, (info.features & Feature.RelativeSymbols) !== 0), {
      arguments: await ArgumentSpecs.read(info, 'arguments'),
      returns: await ArgumentSpecs.read(info, 'returns'),
    });
    const length = (1 + (parseFloat(info.fields.get('elapsed_time') ?? '') || DAY_SECONDS)) * 1e9;
    const estimatesReturns = (info.features & Feature.EstimatedReturns) !== 0;
    const recording: Recording = { out, littleEndian, clock, tasks, functions, length, estimatesReturns, argument };
    const schedule = new Schedule(out, clock, littleEndian);
    await schedule.read(files);

    // The earliest thread goes first, since a load filter counts from the first call.
    const threads = [...files.values()]
      .filter(({ name, size }) => THREAD_FILE.test(name) && size > 0)
      .map((file) => ({ file, id: parseInt(file.name) }))
      .sort((a, b) => tasks.startOf(a.id) - tasks.startOf(b.id) || a.id - b.id);
    const records = threads.reduce((sum, { file }) => sum + file.size / Record.Bytes, schedule.switchCount);
    const calls = new CallBuilder(out, { filter, expectedCalls: Math.ceil(records / 2) + OPEN_CALLS * threads.length });
    for (const { file, id } of threads) {
      const name = schedule.nameOf(id) ?? baseName(tasks.sessionAt(id, Infinity).session.program);
      const stack = calls.stack(out.lane({ kind: 'thread', name, id: String(id) }, String(id)));
      await new ThreadReader(recording, id, new Frames(calls, stack), schedule.pausesOf(id)).read(file);
    }
    calls.finish();
    if (threads.length === 0) {
      const message = 'No call was recorded. Build the program with -pg or -finstrument-functions, or record with -P.';
      out.problem('no-records', 'error', message);
    }
    noteRecordingOptions(out, info, (await linesOf(files.get('default.opts'))).join(' '));
  },
};

async function filesOf(folder: Folder): Promise<Files> {
  return new Map((await folder.list()).files.map((file) => [file.name, file]));
}

/** Options of `uftrace record` that change what the figures mean. */
function noteRecordingOptions(out: RunBuilder, { features }: Info, options: string): void {
  const threshold = /(?:^| )(?:-t|--time-filter)[ =]?(\d[\w.]*)/.exec(options)?.[1];
  if (threshold) {
    const message = `Calls shorter than ${threshold} were not recorded (-t), so percentiles are those of the longer calls.`;
    out.problem('time-filter', 'loss', message);
  }
  if (features & Feature.EstimatedReturns) {
    out.problem(
      'estimated-returns',
      'info',
      'Returns were not recorded (--estimate-return), so durations are estimates.',
    );
  }
  if (features & Feature.Kernel) {
    const message = 'Kernel functions (-k) are not read. To include them, open the output of `uftrace dump --chrome`.';
    out.problem('kernel-skipped', 'loss', message);
  }
}
