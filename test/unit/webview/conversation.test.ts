import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { EMPTY_QUERY, type Outcome, type PanelHost, type Query } from '../../../src/protocol';
import { Conversation } from '../../../src/webview/conversation';
import { documentOf } from '../report/documents';

let questions: { kind: string; query: Query; answer(outcome: Outcome<unknown>): void; fail(error: Error): void }[];
let conversation: Conversation;

const asked = () => questions.map(({ kind, query }) => `${kind} ${query.filter ?? query.focus ?? ''}`.trim());
const reportOn = (focus?: string) => ({ status: 'ready', value: documentOf([], { focus }).report }) as const;
const detailOn = (title: string) => ({ status: 'ready', value: { title } }) as const;
async function answer(index: number, outcome: Outcome<unknown>) {
  questions[index].answer(outcome);
  await vi.advanceTimersByTimeAsync(0);
}

beforeEach(async () => {
  vi.useFakeTimers();
  questions = [];
  const ask = (kind: string) => (query: Query) =>
    new Promise((answer, fail) => questions.push({ kind, query, answer, fail }));
  conversation = new Conversation({ report: ask('report'), detail: ask('detail') } as unknown as PanelHost);
  conversation.start(EMPTY_QUERY);
  await answer(0, reportOn('first'));
  await answer(1, detailOn('first'));
  questions = [];
});
afterEach(() => vi.useRealTimers());

test('the row that the report selects gets its detail', () => {
  expect([conversation.selected.value, conversation.detail.value?.title]).toEqual(['first', 'first']);
  expect(conversation.awaited.value).toBeUndefined();
});

test('a late answer never replaces a newer one', async () => {
  conversation.apply({ filter: 'a' });
  conversation.apply({ filter: 'ab' });
  expect(conversation.answer.value?.query).toEqual(EMPTY_QUERY);
  await answer(1, reportOn('ab'));
  await answer(0, reportOn('a'));
  expect([conversation.answer.value?.query.filter, conversation.selected.value]).toEqual(['ab', 'ab']);
});

test('of quick selections each shows at once, and only the last is asked about', async () => {
  for (const focus of ['a', 'b', 'c']) {
    conversation.apply({ focus });
    expect(conversation.selected.value).toBe(focus);
  }
  await vi.runAllTimersAsync();
  await answer(0, detailOn('c'));
  await answer(1, reportOn('c'));
  expect(asked()).toEqual(['detail c', 'report c']);
});

test('a slow detail shows its quick part first, but new data replaces it whole', async () => {
  conversation.apply({ focus: 'slow' });
  await vi.runAllTimersAsync();
  await answer(0, { status: 'ready', value: { title: 'quick part', partial: true } });
  expect([conversation.detail.value?.title, conversation.awaited.value]).toEqual(['quick part', 'rest']);
  await answer(1, detailOn('whole'));
  await answer(2, reportOn('slow'));
  expect([conversation.detail.value?.title, conversation.awaited.value]).toEqual(['whole', undefined]);
  conversation.refresh();
  await answer(3, reportOn('slow'));
  const details = questions.filter(({ kind }) => kind === 'detail');
  expect(details.map(({ query }) => query.choices?.brief)).toEqual(['yes', undefined, undefined]);
});

test('data that changes faster than it is answered is still shown, without a sign of waiting', async () => {
  for (let poll = 0; poll < 5; poll++) conversation.refresh();
  expect(conversation.awaited.value).toBeUndefined();
  await answer(0, reportOn('new'));
  await answer(1, detailOn('new'));
  expect(conversation.detail.value?.title).toBe('new');
  expect(asked()).toEqual(['report', 'detail new', 'report']);
});

test('cancelling goes back to the query whose answer is on screen', async () => {
  conversation.apply({ scope: { under: 'f' } });
  await answer(0, { status: 'cancelled' });
  expect([conversation.query.value, conversation.failure.value]).toEqual([EMPTY_QUERY, undefined]);
});

test('an error in the extension is shown, until an answer comes', async () => {
  conversation.apply({ filter: 'a' });
  questions[0].fail(new Error('out of order'));
  await vi.runAllTimersAsync();
  expect(conversation.failure.value).toMatchObject({ message: expect.stringContaining('out of order') });
  conversation.apply({ filter: 'b' });
  await answer(1, reportOn());
  expect([conversation.failure.value, conversation.detail.value]).toEqual([undefined, undefined]);
});
