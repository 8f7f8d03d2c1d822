//! What the page's frames cost the native process. `viewer/tests/drawing.js` times the page.

mod support;

use std::cell::RefCell;

use criterion::{Criterion, criterion_group, criterion_main};
use support::clash::Clash;
use support::{against, timed};
use tercio_genres::Game;
use tercio_replay::Driver;
use tercio_sim::Sim;
use tercio_sim::rules::PlayerId;
use tercio_viewer::{FrameWriter, Highlights, Lens};

/// The fighting is at its thickest, and few have died.
const TICKS: std::ops::Range<u32> = 100..200;

fn frames(criterion: &mut Criterion) {
    for (name, extra, player) in
        [("frame/all", "", None), ("frame/fog", "Fog: true\n", Some(PlayerId(0)))]
    {
        let scenario =
            Game::default().load_str(&Clash { extra, ..Clash::of(10_000) }.yaml()).unwrap();
        let (mut sim, mut driver) = (Sim::new(scenario.rules.clone(), 0), Driver::new(&scenario));
        while sim.tick() < TICKS.start {
            driver.step(&mut sim);
        }
        let (start, sim) = (sim.snapshot(), RefCell::new(sim));
        let (mut writer, mut sizes) = (FrameWriter::new(&scenario), Vec::new());
        let write = || {
            let sim = sim.borrow();
            if sim.tick() == TICKS.start {
                writer.jump();
            }
            timed(|| {
                let lens = Lens::new(&sim, player);
                writer.note_events(lens);
                sizes.push(writer.write(lens, Highlights::default()).len());
            })
        };
        let tick = || {
            let mut sim = sim.borrow_mut();
            let time = timed(|| sim.step(&[]));
            if sim.tick() == TICKS.end {
                sim.restore(&start).unwrap();
            }
            time
        };
        against(criterion, name, write, ("a tick", tick));
        if let Some(mean) = sizes.iter().sum::<usize>().checked_div(sizes.len()) {
            println!("{name}: {mean} bytes a frame, for 10,000 units\n");
        }
    }
}

criterion_group!(benches, frames);
criterion_main!(benches);
