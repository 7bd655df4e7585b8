import wasmPath from 'gecko-profiler-demangle/index_bg.wasm';

/** The readable form of a C++ or Rust symbol, without its return type; undefined when it does not parse. */
export type Demangler = (symbol: string) => string | undefined;

let loading: Promise<Demangler> | undefined;

/** Loads half a megabyte of WebAssembly, once: ask only when there is a mangled name. */
export function loadDemangler(): Promise<Demangler> {
  return (loading ??= instantiate());
}

// The library's own entry point imports WebAssembly as a module, which neither Node 20 nor esbuild can do.
async function instantiate(): Promise<Demangler> {
  const [glue, { readFileSync }, { resolve }] = await Promise.all([
    import('gecko-profiler-demangle/index_bg.js'),
    import('node:fs'),
    import('node:path'),
  ]);
  const code = readFileSync(resolve(__dirname, wasmPath));
  const { exports } = (await WebAssembly.instantiate(code, { './index_bg.js': glue })).instance;
  glue.__wbg_set_wasm(exports);
  exports.__wbindgen_start();
  return (symbol) => {
    // What it cannot parse comes back without its leading underscore.
    const readable = glue.demangle_any(symbol);
    return readable === symbol || readable === symbol.slice(1) ? undefined : readable;
  };
}
