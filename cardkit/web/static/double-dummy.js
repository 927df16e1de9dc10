/** Carries calls from Python to the double-dummy solver, which is loaded only once it is wanted. */

/** Room for any struct that is passed or returned, in 32-bit words. */
const WORDS = 64;
/** Structs are passed only among a function's first so many arguments. */
const STRUCTS = 2;
const MEGABYTES = 95;

export class DoubleDummy {
  /** Whether Python has called the solver before it was loaded. */
  isMissed = false;
  /** @type {any} */
  #solver = null;
  #input = 0;
  #result = 0;

  async load() {
    this.isMissed = false;
    const solver = await (await import("./dds.js")).default();
    solver._SetResources(MEGABYTES, 1);
    this.#input = solver._malloc(STRUCTS * 4 * WORDS);
    this.#result = solver._malloc(4 * WORDS);
    this.#solver = solver;
  }

  /**
   * Call one of the solver's functions, and return the words of its result as JSON.
   * @param {string} name
   * @param {string} json a list of numbers, the bytes of a struct, and null for the result
   */
  call = (name, json) => {
    this.isMissed = !this.#solver;
    /** @type {(number | number[] | null)[]} */
    const given = JSON.parse(json);
    const passed = given.map((argument, at) => {
      if (!Array.isArray(argument)) return argument ?? this.#result;
      const address = this.#input + at * 4 * WORDS;
      this.#solver.HEAPU8.set(argument, address);
      return address;
    });
    const status = this.#solver[`_${name}`](...passed);
    if (status !== 1) throw new Error(`${name} gave error ${status}`);
    return JSON.stringify([...new Int32Array(this.#solver.HEAPU8.buffer, this.#result, WORDS)]);
  };
}
