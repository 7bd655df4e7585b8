// eslint-disable-next-line no-control-regex -- finding control characters is the point
const CONTROLS = /[\u0000-\u001f\u007f-\u009f\u2028\u2029\u202a-\u202e\u2066-\u2069]/g;

/** Spells out the characters that could move a cursor, start an escape sequence or reorder a line. */
export function withoutControls(text: string): string {
  return text.replace(CONTROLS, (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`);
}

/** Text that Markdown shows as it stands: no link, tag, emphasis, mention or table break can come of it. */
export function markdownText(text: string): string {
  return withoutControls(text)
    .replace(/[\\`*[\]<>|~&$]|(?<![a-z\d])_|_(?![a-z\d])|(?<=^ *)[#+=-]|(?<=^ *\d{1,9})[.)](?= )/gi, '\\$&')
    .replace(/(@)(?=\w)|(#)(?=\d)|(:)(?=\/\/)|(?<=www)\./gi, '$&&#8203;');
}
