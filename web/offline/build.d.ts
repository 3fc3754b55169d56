/** A hash of all the files. */
declare const VERSION: string;
/** The hash of each file, by name. */
declare const FILES: Record<string, string>;
