// What the bundler and VS Code give the page.
declare module '*.css';

declare module '*.svg' {
  const markup: string;
  export default markup;
}

declare function acquireVsCodeApi<State>(): {
  postMessage(message: unknown): void;
  getState(): State | undefined;
  setState(state: State): void;
};
