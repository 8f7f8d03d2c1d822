//! The index against looking at everyone.

use fearless_simd::dispatch;

use super::lanes::quantize;
use super::*;
use crate::rules::TeamId;

use crate::{Fx, Pcg32};

struct Field {
    space: Space,
    positions: Vec<Vec2>,
    bodies: Vec<Option<Body>>,
    dice: Pcg32,
    side: i32,
}

impl Field {
    /// Bodies come, go and move, many of them onto the same spots and equal distances.
    fn churned(seed: u64) -> Self {
        let (side, count) = [(20, 30), (63, 32), (40, 400), (700, 200)][seed as usize % 4];
        let mut space = Space::new(&Map::open(side as u32, side as u32).unwrap(), count);
        if seed % 8 < 4 {
            space.level = Level::baseline();
        }
        let (positions, bodies) = (vec![Vec2::ZERO; count as usize], vec![None; count as usize]);
        let mut field = Self { space, positions, bodies, dice: Pcg32::new(seed, 0), side };
        for _ in 0..3 * count {
            let (entity, position) = (field.below(count as i32) as u32, field.point());
            field.positions[entity as usize] = position;
            if field.bodies[entity as usize].is_none() {
                let radius = field.dice.next_fraction()
                    * Fx::from(if field.below(30) == 0 { 20 } else { 1 });
                let body = Body::new(
                    radius,
                    Layer::Ground,
                    Footing::default(),
                    Some(TeamId(field.below(3) as u8)),
                );
                field.space.insert(entity, position, body);
                field.bodies[entity as usize] = Some(body);
            } else if field.below(4) == 0 {
                field.space.remove(entity);
                field.bodies[entity as usize] = None;
            } else {
                field.space.relocate(entity, position);
            }
        }
        field
    }

    fn below(&mut self, end: i32) -> i32 {
        self.dice.next_int(0, end.into()).unwrap()
    }

    fn point(&mut self) -> Vec2 {
        let whole = Vec2::new(self.below(self.side), self.below(self.side));
        let scale = [Fx::ZERO, Fx::lit("0.004"), Fx::ONE][self.below(3) as usize];
        whole + Vec2::new(self.dice.next_fraction(), self.dice.next_fraction()) * scale
    }

    fn present(&self) -> impl Iterator<Item = (u32, Body)> {
        (0..).zip(&self.bodies).filter_map(|(entity, body)| Some((entity, (*body)?)))
    }
}

#[test]
fn searches_find_what_looking_at_everyone_finds() {
    let mut finds = 0;
    for seed in 0..24 {
        let mut field = Field::churned(seed);
        for round in 0..200 {
            let centre = field.point() + Vec2::new(if round % 20 == 0 { -300 } else { 0 }, 0);
            let range = [Fx::ZERO, 5.into(), 13.into(), 90.into(), Fx::MAX][round % 5];
            let teams = field.below(8) as u32;
            let wanted = field.present().filter(|(_, body)| body.team_bit() & teams != 0);
            let likely = wanted.map(|(entity, _)| entity).nth(round % 3 * 1000 + round / 7);
            let search = Search { centre, range, teams, likely, positions: &field.positions };
            let mut expected: Vec<(u128, u32)> = (field.present())
                .filter(|(_, body)| body.team_bit() & teams != 0)
                .filter(|&(entity, _)| (field.positions[entity as usize] - centre).is_within(range))
                .map(|(entity, _)| {
                    ((field.positions[entity as usize] - centre).length_squared(), entity)
                })
                .collect();
            expected.sort_unstable();
            let mut found = Vec::new();
            field.space.within(&search, &mut found);
            found.sort_unstable();
            assert_eq!(found, expected, "seed {seed}, round {round}");

            let accepts = |entity: u32| round % 2 == 0 || entity.is_multiple_of(3);
            let nearest = expected.iter().map(|found| found.1).find(|&entity| accepts(entity));
            assert_eq!(
                field.space.nearest(&search, &accepts, &u64::from),
                nearest,
                "seed {seed}, round {round}"
            );
            assert_eq!(field.space.any(&search, &accepts), nearest.is_some(), "seed {seed}");
            finds += usize::from(nearest.is_some());
        }
    }
    assert!(finds > 1000);
}

#[test]
fn every_overlap_is_a_contact_of_both_bodies_once() {
    for seed in 0..24 {
        let mut field = Field::churned(seed);
        let (mut buckets, mut crowd, mut contacts) = (Vec::new(), Crowd::default(), Vec::new());
        field.space.take_restless(&mut buckets);
        for bucket in buckets {
            dispatch!(field.space.level, simd => {
                crowd.gather(simd, &field.space, bucket);
                crowd.find_contacts(simd);
            });
            for places in crowd.contacts() {
                let places = [places >> 32, places % (1 << 32)];
                let pair = places.map(|place| crowd.entity(place as usize));
                contacts.push((pair[0], pair[1]));
                contacts.extend(((places[1] as usize) < crowd.own).then_some((pair[1], pair[0])));
            }
        }
        contacts.sort_unstable();
        assert!(contacts.windows(2).all(|pair| pair[0] != pair[1]), "seed {seed}");
        let quanta = |entity: u32| {
            let position = field.positions[entity as usize];
            [position.x, position.y].map(|axis| i64::from(quantize(axis)))
        };
        for (a, ours) in field.present() {
            for (b, theirs) in field.present().filter(|&(b, _)| b != a) {
                let ([ax, ay], [bx, by]) = (quanta(a), quanta(b));
                if (ax - bx).pow(2) + (ay - by).pow(2)
                    < i64::from(ours.radius() + theirs.radius()).pow(2)
                {
                    assert!(contacts.binary_search(&(a, b)).is_ok(), "seed {seed}: {a} and {b}");
                }
            }
        }
    }
}
