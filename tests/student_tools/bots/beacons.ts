// Does and logs what beacons.rs does, with the AssemblyScript SDK.
import * as tank from "../sdk/beacons";
import { Cell, Rotation, angleDifference, log, walls } from "../sdk/beacons";

export function maneuver(): void {
  const now = i32(tank.tick());
  const asked = new Cell((now % 12) - 1, ((now / 12) % 10) - 1);
  const me = tank.myPosition();
  const enemy = tank.enemyPosition();
  const moved = walls.moved(me, now % 4);
  const next = Cell.at(me).neighbor(now % 4).center();
  const chase = walls.directionTo(me, enemy);
  assert(Cell.at(me) != Cell.at(me).neighbor(now % 4) && asked == new Cell(asked.column, asked.row));
  assert(now > 1 || asked.toString() == "(0, -1)");
  assert(tank.maxTicks() == 1000 && tank.beaconTicks() == 70);
  const fuel = tank.fuelLeft();
  assert(fuel > 0 && fuel < 10_000_000 && tank.fuelLeft() < fuel);
  const numbers: i32[] = [
    tank.score(tank.id()),
    tank.score(1 - tank.id()),
    tank.reloading(tank.id()),
    tank.reloading(1 - tank.id()),
    i32(tank.wall(asked.column, asked.row)),
    tank.beacon(asked.column, asked.row),
    moved.x,
    moved.y,
    next.x,
    next.y,
    i32(walls.areBetween(me, enemy)),
    i32(walls.sees(me, tank.gunPosition(), enemy)),
    chase,
  ];
  log(numbers.join(" "));

  tank.move((now / 30) % 2 == 0 ? chase : (now / 60) % 4);
  const turn = angleDifference(tank.gunPosition(), tank.myPosition().bearingTo(enemy));
  tank.rotateTurret(turn > 0 ? Rotation.Left : Rotation.Right);
  tank.fire();
}
