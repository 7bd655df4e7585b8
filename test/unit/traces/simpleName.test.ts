import { expect, it } from 'vitest';
import { simpleName } from '../../../src/formats/traces/uftrace/simpleName';

// As uftrace's own demangler prints them.
it.each([
  ['main', 'main'],
  ['helper.part.0', 'helper.part.0'],
  ['_Zbroken', '_Zbroken'],
  ['_Z7processi.part.0', 'process'],
  ['_ZN3geo5twiceIiEET_S1_', 'geo::twice'],
  ['_ZN3geo5ShapeD1Ev', 'geo::Shape::~Shape'],
  ['_ZNK3geo3VecplERKS0_', 'geo::Vec::operator+'],
  ['_ZNK3geo3VeccvdEv', 'geo::Vec::operator(cast)'],
  ['_ZNK3geo3VecclEi', 'geo::Vec::operator()'],
  ['_ZN1AltIiEEbT_', 'A::operator<'],
  ['_ZN1AmiIiEEbT_', 'A::operator-'],
  ['_ZN1AptEv', 'A::operator->'],
  ['_Znam', 'operator new[]'],
  ['_ZStlsISt11char_traitsIcEERSt13basic_ostreamIcT_ES5_PKc', 'std::operator<<'],
  ['_ZNSolsEi', 'std::basic_ostream::operator<<'],
  ['_ZN1BCI11AEi', 'B::B'],
  ['_ZN8PCI2SATA4initEv', 'PCI2SATA::init'],
  ['_GLOBAL__sub_I__ZN3geo5scaleEi', '_GLOBAL__sub_I_geo::scale'],
  [
    '_ZSt4swapIiENSt9enable_ifIXsrSt6__and_IJSt6__not_ISt15__is_tuple_likeIT_EESt21is_move_constructibleIS4_EEE5valueEvE4typeERS4_SB_',
    'std::swap',
  ],
  ['_ZN4core3ptr13drop_in_place17h0123456789abcdefE', 'core::ptr::drop_in_place'],
])('%s is %s', async (symbol, name) => {
  expect(await simpleName(symbol)).toBe(name);
});

it.each([
  ['_ZN12_GLOBAL__N_16hiddenEv', '(anonymous namespace)::hidden'],
  ['_ZN3geo5labelB5cxx11Ev', 'geo::label'],
  ['_ZZ4mainENKUliE_clEi', 'main::{lambda#1}::operator()'],
  ['_ZThn8_N3geo5ShapeD1Ev', 'geo::Shape::~Shape'],
  ['_RINvNtCs1234_4core3ptr13drop_in_placeNtNtCs1234_5alloc6string6StringEB4_', 'core::ptr::drop_in_place'],
])('spells the oddity %s as %s', async (symbol, name) => {
  expect(await simpleName(symbol)).toBe(name);
});

it('survives a symbol that is nested without end', async () => {
  expect(await simpleName(`_Z1f${'P'.repeat(15_000)}i`)).toMatch(/f/);
  expect(await simpleName('_Z7processi')).toBe('process');
});
