declare module 'gecko-profiler-demangle/index_bg.js' {
  export function demangle_any(name: string): string;
  export function __wbg_set_wasm(exports: unknown): void;
}

declare module 'gecko-profiler-demangle/index_bg.wasm' {
  /** Where the build put the file, relative to the bundle. */
  const path: string;
  export default path;
}

/** The part that is used here; TypeScript declares it only along with the DOM. */
declare namespace WebAssembly {
  function instantiate(
    bytes: Uint8Array,
    imports: object,
  ): Promise<{ instance: { exports: Record<string, () => void> } }>;
}
