// Makes every call of the AssemblyScript SDK, and logs what tests/fixtures/sdk/tour.rs logs.
import * as atlas from "../sdk/atlas";
import * as snark from "../sdk/snark";
import * as tank from "../sdk/tank";
import { Color, Direction, Rotation, log } from "../sdk/tank";

export function maneuver(): void {
  const own = tank.id();
  const other = tank.enemyId();
  log(`${own == 0 ? "Black" : "Blue"} ${tank.myPosition()} ${tank.gunPosition()}`);
  log(`${tank.enemyPosition()} ${tank.targetGunPosition(other)} ${tank.targetDestroyed(other)}`);
  log(`${tank.inRange(own)} ${tank.inSight(own)} ${i32(tank.gunSlope())}`);
  log(`${tank.inRange(other)} ${tank.targetInSight()}`);
  log(`${i32(tank.distanceTo(tank.xcord() + 3, tank.ycord() - 4))}`);
  log(`${i32(1 + tank.randomFraction())}`);
  tank.drawLine(1, 2, 3, 4, 0x010203);
  tank.drawCircle(5, 6, 7, Color.Red);
  tank.drawLabel(8, 9, "héllo", Color.Blue);

  tank.move(Direction.North);
  tank.rotateTurret(Rotation.Left);
  tank.fire();
  tank.move(Direction.East);
  tank.rotateTurret(Rotation.Left);
  tank.wait();
  tank.move(Direction.South);
  tank.rotateTurret(Rotation.Right);
  tank.move(Direction.West);
  tank.move(Direction.West);
  tank.wait();
  tank.panic(`the tour ends in tick ${tank.tick()}`);
}

export function hunt(): void {
  const names = [
    ["SouthWest", "West", "NorthWest"],
    ["South", "Hit", "North"],
    ["SouthEast", "East", "NorthEast"],
  ];
  const xs = [5, 4, 4, 4, 5, 6, 6, 6];
  const ys = [4, 4, 5, 6, 6, 6, 5, 4];
  for (let i = 0; i < xs.length; i++) {
    const left = snark.shotsLeft();
    const hint = snark.shoot(xs[i], ys[i]);
    log(`${left} ${names[snark.hintDx(hint) + 1][snark.hintDy(hint) + 1]}`);
  }
  snark.shoot(snark.gridSize(), 0);
}

let sequence: string[] = [];

export function take_turn(): void {
  sequence = sequence.concat(atlas.newPlaces());
  const own = atlas.id();
  const status = atlas.status(1 - own) == atlas.Status.Playing ? "Playing" : "Out";
  log(`${own} ${atlas.score(own)} ${atlas.score(1 - own)} ${status}`);
  if (atlas.score(own) > 0) {
    atlas.declareScore();
    return;
  }
  const places = atlas.startingWith(atlas.lastLetter(sequence[sequence.length - 1]));
  const place = places.filter((place) => !sequence.includes(place))[0];
  log(`${place} ${atlas.points(place)}`);
  atlas.recite(sequence);
  atlas.addPlace(place);
}
