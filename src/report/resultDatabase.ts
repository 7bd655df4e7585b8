import type { Document } from '../protocol';

export const renderResultDatabase: (document: Document) => string = () => '';
