// Memory Atlas. Export `function take_turn(): void`; top-level variables last for the match.
//
// On your turn, recite the whole sequence of places and add an unused one that starts with the
// last letter of the last. You are told only what is new, so remembering the sequence is your job.
//
// A place is its name in the letters a to z only, such as "newzealand".

export * from "./bot";

/** Whether a player still takes turns. */
export enum Status {
  Playing = 0,
  /** They failed a turn, and sit out until the other player declares. */
  LockedOut = 1,
  /** Their score is final. */
  Declared = 2,
}

// Questions

/** Your seat: 0 if you had the first turn, and otherwise 1. The opponent's is `1 - id()`. */
@external("atlas_v1", "id")
export declare function id(): i32;

/** A seat's points so far. */
@external("atlas_v1", "score")
export declare function score(seat: i32): i32;

/** Whether a seat still takes turns. */
@external("atlas_v1", "status")
export declare function status(seat: i32): Status;

/** The points of the character code of a letter from a to z: 1 to 10. Anything else has 0. */
@external("atlas_v1", "letter_score")
export declare function letterScore(letter: i32): i32;

let loaded: string[] | null = null;

/** Every place that may be named, used or not, sorted. It is loaded once, so leave it unchanged. */
export function dictionary(): string[] {
  if (!loaded) loaded = fetchList((pointer, capacity) => dictionaryBytes(pointer, capacity));
  return loaded!;
}

/** The places whose names start with these lower-case letters, sorted. */
export function startingWith(letters: string): string[] {
  // "{" sorts just after "z".
  return dictionary().slice(positionOf(letters), positionOf(letters + "{"));
}

/** The letter that the place after this one must start with. */
export function lastLetter(place: string): string {
  return place.charAt(place.length - 1);
}

/** What adding a place scores: the sum of its letters. */
export function points(place: string): i32 {
  let sum = 0;
  for (let i = 0; i < place.length; i++) sum += letterScore(place.charCodeAt(i));
  return sum;
}

/**
 * The places that others have added since your last turn, oldest first. On your first turn the
 * opening place leads. Your own places are never in it.
 */
export function newPlaces(): string[] {
  return fetchList((pointer, capacity) => newPlacesBytes(pointer, capacity));
}

// Answers. Case, accents and punctuation do not matter. Of two calls in a turn, the last counts.

/** Recites the sequence so far, from the opening place on, without the place that you add. */
export function recite(sequence: string[]): void {
  const bytes = String.UTF8.encode(sequence.join("\n"));
  reciteBytes(changetype<usize>(bytes), bytes.byteLength);
}

/** Names your new place. Remember it: `newPlaces` will not repeat it. */
export function addPlace(place: string): void {
  const bytes = String.UTF8.encode(place);
  addPlaceBytes(changetype<usize>(bytes), bytes.byteLength);
}

/** Makes your score final, whatever else you call in this turn. */
@external("atlas_v1", "declare")
export declare function declareScore(): void;

@external("atlas_v1", "dictionary")
declare function dictionaryBytes(pointer: usize, capacity: i32): i32;

@external("atlas_v1", "new_places")
declare function newPlacesBytes(pointer: usize, capacity: i32): i32;

@external("atlas_v1", "recite")
declare function reciteBytes(pointer: usize, length: i32): void;

@external("atlas_v1", "add_place")
declare function addPlaceBytes(pointer: usize, length: i32): void;

/** Asks once for the length, and again for the text. */
function fetchList(fill: (pointer: usize, capacity: i32) => i32): string[] {
  const bytes = new ArrayBuffer(fill(0, 0));
  fill(changetype<usize>(bytes), bytes.byteLength);
  const lines = String.UTF8.decode(bytes).split("\n");
  // The last line's end leaves an empty string behind it.
  return lines.slice(0, -1);
}

/** The position of the first place that does not sort before `name`. */
function positionOf(name: string): i32 {
  const places = dictionary();
  let low = 0;
  let high = places.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (places[middle] < name) low = middle + 1;
    else high = middle;
  }
  return low;
}
