// Logs the SDK's geometry for random points at every gun angle, as whole numbers.
import { Point, angleDifference, gunTip, log, randomBetween, sees } from "../sdk/tank";

function scaled(value: f64): i64 {
  return i64(value * 1e9);
}

export function hunt(): void {
  for (let angle = -360; angle < 720; angle++) {
    const from = new Point(randomBetween(15, 485), randomBetween(15, 385));
    const reach = angle % 2 ? 200 : 16;
    const to = new Point(from.x + randomBetween(-reach, reach), from.y + randomBetween(-reach, reach));
    const tip = gunTip(from, angle);
    const next = from.moved(from.directionTo(to));
    assert(from == new Point(from.x, from.y) && from != tip);
    const whole = [from.x, from.y, to.x, to.y, angle, i32(sees(from, angle, to)), tip.x, tip.y, next.x, next.y];
    const real = [scaled(from.distanceTo(to)), scaled(from.bearingTo(to)), scaled(angleDifference(angle, to.x))];
    log(`${whole.join(" ")} ${real.join(" ")}`);
  }
}
