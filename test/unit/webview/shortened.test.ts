import { expect, test } from 'vitest';
import { shortened } from '../../../src/protocol';

test('a long name keeps its start and its end', () => {
  expect(shortened('xnn_f32_vsqrt_ukernel__scalar_u4', 32)).toBe('xnn_f32_vsqrt_ukernel__scalar_u4');
  expect(shortened('xnn_f32_vsqrt_ukernel__scalar_u4', 20)).toBe('xnn_f32…l__scalar_u4');
});

test('no character is cut in half', () => {
  expect(shortened(`${'🔥'.repeat(20)}!`, 20)).toBe('🔥🔥🔥…🔥🔥🔥🔥🔥!');
});
