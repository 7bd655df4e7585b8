import { UserError } from '../../protocol';

/** The URL that a user means: `localhost:8080` is `http://localhost:8080/sample`. */
export function counterAddress(typed: string): URL {
  const text = typed.trim();
  const spelled = /^[a-z][\w+.-]*:\/\//i.test(text) ? text : `http://${text}`;
  const url = /^[/\\.]|\s/.test(text) || !URL.canParse(spelled) ? undefined : new URL(spelled);
  if (!url || !['http:', 'https:'].includes(url.protocol)) {
    throw new UserError('Expected an http or https address, such as http://localhost:8080/sample.');
  }
  if (url.pathname === '/' && !url.search) url.pathname = '/sample';
  return url;
}

/** For titles and messages: without a password or a query, which may hold a token. */
export function addressLabel({ host, pathname }: URL): string {
  return host + pathname;
}
