//! Swaps two sides. A player keeps their name, units, orders and bot, and takes all that is not
//! their own doing from the other side: its seat, its place on the map and its dice.

use tercio_genres::Scenario;
use tercio_genres::document::Node;
use tercio_genres::view::decimal;
use tercio_sim::Terrain;

use super::{Draft, tree};

type Point = [f64; 2];

/// A placement of one side.
struct Block {
    place: usize,
    controller: String,
    position: Point,
}

impl Draft {
    /// The same match with its sides swapped, or why there is none.
    pub fn swapped(&self, scenario: &Scenario) -> Result<Self, String> {
        let [first, second] = scenario.rules.names().teams.all() else {
            return Err("there are more than two teams".into());
        };
        let seats = self.scene()["Players"].items();
        let sides = [first, second].map(|team| {
            let is_on = |it: &&Node| it["Team"].text().or(it["Name"].text()) == Some(team);
            seats.iter().filter(is_on).collect::<Vec<_>>()
        });
        let mut draft = self.clone();
        draft.swap_places(&sides);
        draft.swap_seats(&sides);
        Ok(draft)
    }

    fn swap_seats(&mut self, sides: &[Vec<&Node>; 2]) {
        let rival = |name: Option<&str>| {
            let mut pairs = sides[0].iter().zip(&sides[1]).flat_map(|(&a, &b)| [(a, b), (b, a)]);
            pairs.find(|pair| pair.0["Name"].text() == name).map(|pair| pair.1)
        };
        for seat in tree::items(self.scene_mut(), "Players") {
            if let Some(rival) = rival(seat["Name"].text()) {
                let dice = seat["Dice"].given().unwrap_or(&seat["Name"]).clone();
                *seat = rival.clone();
                *tree::entry(seat, "Dice") = dice;
            }
        }
        for region in tree::items(self.scene_mut(), "Regions") {
            if let Some(rival) = rival(region["Player"].text()) {
                *tree::entry(region, "Player") = rival["Name"].clone();
            }
        }
    }

    fn swap_places(&mut self, sides: &[Vec<&Node>; 2]) {
        let blocks = sides.each_ref().map(|side| {
            let placements = self.scene()["Placements"].items().iter().enumerate();
            let own = placements.filter(|(_, node)| {
                side.iter().any(|seat| seat["Name"].text() == node["Player"].text())
            });
            let block = |(place, node): (usize, &Node)| Block {
                place,
                controller: node["Controller"].string(),
                position: point(&node["Position"]).unwrap_or_default(),
            };
            own.map(block).collect::<Vec<_>>()
        });
        let [ours, theirs] = &blocks;
        if ours.is_empty() || theirs.is_empty() {
            return;
        }
        // Bases that were laid out by hand have the same blocks, though no reflection may fit them.
        let are_alike =
            ours.iter().map(|it| &it.controller).eq(theirs.iter().map(|it| &it.controller));
        let reflect = best_reflection(&blocks);
        let mut moves = Vec::new();
        for (side, other) in [(ours, theirs), (theirs, ours)] {
            for (number, block) in side.iter().enumerate() {
                let to = if are_alike { other[number].position } else { reflect(block.position) };
                let placement = &mut tree::items(self.scene_mut(), "Placements")[block.place];
                *tree::entry(placement, "Position") = tree::point(to);
                moves.push((block.position, to));
            }
        }
        for command in tree::items(self.scene_mut(), "Commands") {
            if let Some(target) = point(&command["Target"]) {
                let moved = moves.iter().find(|(from, _)| *from == target).map(|&(_, to)| to);
                *tree::entry(command, "Target") =
                    tree::point(moved.unwrap_or_else(|| reflect(target)));
            }
        }
    }

    /// Whether a swap has put a block on ground that cannot be walked, where it was not before.
    pub fn strands(before: &Scenario, after: &Scenario) -> bool {
        let stranded = |scenario: &Scenario| {
            let setup = scenario.rules.setup();
            let centres = setup.placements.iter().map(|placement| placement.position);
            centres
                .filter(|at| setup.map.terrain(at.x.to_int(), at.y.to_int()) != Terrain::Ground)
                .count()
        };
        stranded(after) > stranded(before)
    }
}

/// The half turn or mirror, about the point between the sides, that lays one best on the other.
fn best_reflection(blocks: &[Vec<Block>; 2]) -> impl Fn(Point) -> Point + use<> {
    let mean = |side: &[Block], axis: usize| {
        side.iter().map(|block| block.position[axis]).sum::<f64>() / side.len() as f64
    };
    let twice_centre = [0, 1].map(|axis| mean(&blocks[0], axis) + mean(&blocks[1], axis));
    let reflect = move |flips: [bool; 2], at: Point| {
        [0, 1].map(|axis| if flips[axis] { twice_centre[axis] - at[axis] } else { at[axis] })
    };
    let misfit = |flips| {
        let gap = |block: &Block| {
            let [x, y] = reflect(flips, block.position);
            let gaps =
                blocks[1].iter().map(|it| (it.position[0] - x).abs() + (it.position[1] - y).abs());
            gaps.fold(f64::INFINITY, f64::min)
        };
        (blocks[0].iter().map(gap).sum::<f64>() * 1e3).round() as u64
    };
    let choices = [[true, true], [true, false], [false, true]];
    let best = choices.into_iter().min_by_key(|&flips| misfit(flips)).unwrap_or_default();
    move |at| reflect(best, at)
}

fn point(node: &Node) -> Option<Point> {
    node.point().map(|at| [decimal(at.x), decimal(at.y)])
}
