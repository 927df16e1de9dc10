// What pack.py puts before offline.js.
declare const FILES: string[];
declare const VERSION: string;
