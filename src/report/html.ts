import type { DisplayUnit, Document } from '../protocol';

/** Gives the text of a file of the installed product, by its path from the product's root, such as `dist/report.js`. */
export type AssetReader = (path: string) => string;

export const renderHtml: (document: Document, unit: DisplayUnit, readAsset: AssetReader) => string = () => '';
