//! Beam search: the richest routes through the map. After each step it keeps only the best route
//! into each cell. It can be spread over several ticks. Cells are known by their indexes.

use tank_sdk::beacons::*;

/// A number for each step of a route, from 0, and each cell.
pub type Table = Vec<[f32; CELLS]>;

#[derive(Default)]
pub struct Map {
    /// By cell, where a step can lead: to the cell itself, or to a neighbor that is no wall.
    exits: Vec<[u8; 5]>,
    /// By cell, its beacon's own bit. A map has at most 50 beacons.
    bits: Vec<u64>,
}

/// The best route into each cell. Any `u8` is an index, which spares the fuel of checking it.
#[derive(Clone, Copy)]
struct Beam {
    worth: [f32; 256],
    taken: [u64; 256],
}

/// A route wins the prize of each cell that it is in, but only once for each cell.
pub struct Search {
    pub prizes: Table,
    /// After an even number of steps, and after an odd one.
    beams: Box<[Beam; 2]>,
    /// Nearest first. The first `spread` have had their neighbors added.
    reached: Vec<u8>,
    spread: usize,
    came_from: Vec<[u8; CELLS]>,
}

impl Map {
    /// To be called while all the beacons are there.
    pub fn of(tank: &Tank, walls: &Walls) -> Map {
        let (mut map, mut beacons) = (Map::default(), 0);
        for cell in Cell::all() {
            let [north, east, south, west] =
                cell.neighbors().map(|next| if walls.contains(next) { cell } else { next });
            map.exits.push([cell, north, east, south, west].map(|exit| exit.index() as u8));
            let has_beacon = tank.beacon(cell) != 0;
            map.bits.push(u64::from(has_beacon) << beacons);
            beacons += u32::from(has_beacon);
        }
        map
    }
}

impl Search {
    pub fn new(map: &Map, start: Cell, prizes: Table) -> Search {
        let (at, empty) = (start.index(), Beam { worth: [f32::MIN; 256], taken: [0; 256] });
        let mut beams = Box::new([empty; 2]);
        beams[0].worth[at] = prizes[0][at];
        beams[0].taken[at] = if prizes[0][at] == 0.0 { 0 } else { map.bits[at] };
        Search { prizes, beams, reached: vec![at as u8], spread: 0, came_from: Vec::new() }
    }

    pub fn is_done(&self) -> bool {
        self.came_from.len() + 1 == self.prizes.len()
    }

    /// Takes steps until it has looked at about so many cells.
    pub fn advance(&mut self, map: &Map, mut cells: usize) {
        while !self.is_done() && self.reached.len() <= cells {
            cells -= self.reached.len();
            self.step(map);
        }
    }

    fn step(&mut self, map: &Map) {
        let step = self.came_from.len() + 1;
        let [even, odd] = &mut *self.beams;
        let (last, next) = if step % 2 == 1 { (even, odd) } else { (odd, even) };
        for newest in std::mem::replace(&mut self.spread, self.reached.len())..self.spread {
            for exit in map.exits[usize::from(self.reached[newest])] {
                if last.worth[usize::from(exit)] == f32::MIN
                    && next.worth[usize::from(exit)] == f32::MIN
                {
                    next.worth[usize::from(exit)] = 0.0;
                    self.reached.push(exit);
                }
            }
        }
        let (prizes, mut came_from) = (&self.prizes[step], [0; CELLS]);
        for at in self.reached.iter().map(|&at| usize::from(at)) {
            let (prize, bit) = (prizes[at], map.bits[at]);
            let (worth, from) = if prize == 0.0 {
                best(&map.exits[at], |from| last.worth[from])
            } else {
                let gain = |from: usize| if last.taken[from] & bit == 0 { prize } else { 0.0 };
                best(&map.exits[at], |from| last.worth[from] + gain(from))
            };
            next.worth[at] = worth;
            next.taken[at] = last.taken[from] | if prize == 0.0 { 0 } else { bit };
            came_from[at] = from as u8;
        }
        self.came_from.push(came_from);
    }

    /// The worth of each route, and the cell in which it ends.
    pub fn ends(&self) -> impl Iterator<Item = (f32, u8)> {
        let beam = &self.beams[self.came_from.len() % 2];
        self.reached.iter().map(|&end| (beam.worth[usize::from(end)], end))
    }

    /// The cells of the route that ends in this one, from the start on.
    pub fn route_to(&self, end: u8) -> Vec<usize> {
        let mut cells = vec![usize::from(end); self.came_from.len() + 1];
        for (step, came_from) in self.came_from.iter().enumerate().rev() {
            cells[step] = came_from[cells[step + 1]].into();
        }
        cells
    }
}

/// Of equals it takes the first, so a route goes early and waits late.
fn best(cells: &[u8; 5], worth: impl Fn(usize) -> f32) -> (f32, usize) {
    let offer = |at: usize| (worth(cells[at].into()), usize::from(cells[at]));
    (1..cells.len()).map(offer).fold(offer(0), |best, it| if it.0 > best.0 { it } else { best })
}
