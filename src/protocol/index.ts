// The plain JSON that crosses between the engine, the panel and the command line. It knows no other folder.
export * from './action';
export * from './blocks';
export * from './cell';
export * from './input';
export * from './json';
export * from './order';
export * from './panel';
export * from './query';
export * from './report';
export * from './rowKey';
export * from './shortened';
export * from './timeUnits';
export * from './userError';
