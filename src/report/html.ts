import { applyPatch, type DisplayUnit, type Document, EMPTY_QUERY } from '../protocol';
import { withoutControls } from './plainText';
import { withoutLinks } from './withoutLinks';

/** Gives the text of a file of the installed product, by its path from the product's root, such as `dist/report.js`. */
export type AssetReader = (path: string) => string;

/** The page may run what it holds, and load nothing. */
const POLICY =
  "default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; base-uri 'none'; form-action 'none'";

/** One file that opens offline: the document as data, and the panel's own code to draw it. */
export function renderHtml(document: Document, unit: DisplayUnit, readAsset: AssetReader): string {
  const title = withoutControls(document.report.sides.map(({ label }) => label).join(' and '));
  // Only what the page shows goes into it: the rest of a query may name the workspace's identifiers.
  const { scope, filter, base } = document.query ?? EMPTY_QUERY;
  const query = applyPatch(EMPTY_QUERY, { scope, filter, base, options: { unit } });
  const data = JSON.stringify({ ...withoutLinks(document), query });
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${POLICY}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${title.replaceAll('&', '&amp;').replaceAll('<', '&lt;')} · Tracestat</title>
<style>${readAsset('dist/report.css')}</style>
</head>
<body>
<div id="root"></div>
<noscript>This report needs JavaScript to draw its tables and charts.</noscript>
<script type="application/json" id="document">${data.replaceAll('<', '\\u003c')}</script>
<script>${readAsset('dist/report.js')}</script>
</body>
</html>
`;
}
