import { InputError } from "../../../www/common/problems.ts";
import { mutated, randomFrom } from "./mutate.js";

/** A refusal is a sentence of bounded length, with no trace of a missing value. */
const isClear = ({ message }) => /^[A-Z"].{8,600}\.$/s.test(message) && !/undefined|\[object/.test(message);

/** Tries the input that has this number. The outcome is "read", "refused" or a fault. */
export async function tryInput(target, number) {
  const random = randomFrom(number);
  const input = mutated(random, target);
  try {
    await target.check(Buffer.from(input, "latin1"), random);
    return { input, outcome: "read" };
  } catch (error) {
    return { input, outcome: error instanceof InputError && isClear(error) ? "refused" : error };
  }
}
