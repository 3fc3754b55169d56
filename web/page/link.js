// The puzzle in the page's own address.

import { Unavailable, quick } from "./client.js";
import { reasonOf } from "./message.js";

const DAMAGED = "This link cannot be opened, and may have been cut short. Ask for it again.";

/** The address is then cleared, so that a reload resumes the game. */
export async function takeLink() {
  const fields = new URLSearchParams(location.hash.slice(1));
  if (!fields.has("v") && !fields.has("puzzle")) return undefined;
  const reading = read(fields);
  const isSettled = await reading.then(
    () => true,
    (error) => !(error instanceof Unavailable),
  );
  if (isSettled) history.replaceState(null, "", location.pathname + location.search);
  return reading;
}

/** @param {URLSearchParams} fields */
async function read(fields) {
  const [version, text] = [fields.get("v"), fields.get("puzzle")];
  if (!version || !text) throw new Error(DAMAGED);
  if (!["1", "2"].includes(version))
    throw new Error(`This link has format version ${version}, which this page does not know.`);
  try {
    if (version === "2")
      return await quick.ask("read", { text: `https://page.invalid/${location.hash}` });
    const puzzle = await quick.ask("read", { text });
    // Version 1 has no checksum, but the page ended each of its texts with a new line.
    if (text.includes("\n") && !text.endsWith("\n"))
      puzzle.warnings.push(
        "This link seems to have been cut short, so its last clues may be wrong or missing.",
      );
    return puzzle;
  } catch (error) {
    if (error instanceof Unavailable) throw error;
    throw new Error(version === "1" ? `${DAMAGED}\n${reasonOf(error)}` : DAMAGED, { cause: error });
  }
}
