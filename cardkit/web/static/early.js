/** Starts the static site's worker before anything else has loaded, since it takes the longest. */

{
  const earlyWorker = new Worker("worker.js", { type: "module" });
  Object.assign(window, { earlyWorker });
  // If it cannot be loaded, the page starts another, and then hears why.
  earlyWorker.onerror = () => Object.assign(window, { earlyWorker: undefined });
}
