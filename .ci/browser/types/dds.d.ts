// The solver, as Emscripten wraps it.
export default function load(): Promise<any>;
