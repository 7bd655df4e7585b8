// What a result holds once it is read: plain data that moves between threads without a copy of its columns.
// It knows no format and no statistic.
export * from './groupRows';
export * from './run';
export * from './vocabulary';
