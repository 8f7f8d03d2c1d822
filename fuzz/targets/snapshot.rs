#![no_main]

use std::sync::LazyLock;

use tercio_fuzz::{WAR, play_beside_twin, start};
use tercio_sim::Snapshot;

static STATES: LazyLock<[Snapshot; 3]> = LazyLock::new(|| {
    let mut sim = start(&WAR);
    [12, 45, 150].map(|tick| {
        (sim.tick()..tick).for_each(|tick| sim.step(WAR.commands_at(tick)));
        sim.snapshot()
    })
});

// Each change is a column, a place in it, and a byte. The column after the last is the encoding.
libfuzzer_sys::fuzz_target!(|input: (u8, Vec<(u8, u16, u8)>)| {
    let clean = &STATES[usize::from(input.0) % STATES.len()];
    let (mut state, mut encoded, count) = (clean.clone(), Vec::new(), clean.columns.len());
    let change = |column: usize, bytes: &mut [u8]| {
        let own = input.1.iter().filter(|change| usize::from(change.0) % (count + 1) == column);
        for &(_, place, byte) in own.take(bytes.len()) {
            bytes[usize::from(place) % bytes.len()] = byte;
        }
    };
    state.columns.iter_mut().enumerate().for_each(|(at, column)| change(at, &mut column.bytes));
    state.encode(&mut encoded);
    change(count, &mut encoded);

    let Ok(state) = Snapshot::decode(&encoded) else { return };
    let _ = tercio_replay::compare_states(clean, &state).map(|report| report.to_string());
    let mut sim = start(&WAR);
    if sim.restore(&state).is_ok() {
        play_beside_twin(&WAR, &mut sim, 3);
    }
});
