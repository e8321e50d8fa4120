// A player that remembers the sequence and adds the first place that fits.
// It pays no attention to points. Make it better!
//
// sdk/atlas.ts lists all that a player can do.

import * as atlas from "../sdk/atlas";
import { log } from "../sdk/atlas";

// Top-level variables last for the whole match.
let sequence: string[] = [];

/** Runs in each of your turns: recite and add a place, or declare. */
export function take_turn(): void {
  sequence = sequence.concat(atlas.newPlaces());
  const choices = atlas.startingWith(atlas.lastLetter(sequence[sequence.length - 1]));

  for (let i = 0; i < choices.length; i++) {
    const place = choices[i];
    // Is the first unused place really the best one?
    if (!sequence.includes(place)) {
      log(`${place} scores ${atlas.points(place)}`);
      atlas.recite(sequence);
      atlas.addPlace(place);
      sequence.push(place);
      return;
    }
  }
  atlas.declareScore();
}
