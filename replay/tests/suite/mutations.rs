//! Files from strangers: changed at random, with their checksums repaired.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;
use std::io::{Cursor, Read};

use flate2::Compression;
use flate2::read::{DeflateDecoder, DeflateEncoder};
use tercio_genres::Game;
use tercio_replay::limits::{MAX_COMMAND_BYTES, MAX_HEADER_BYTES};
use tercio_replay::{Bundle, Error, Playback, Replay, compare_replays, compare_states};
use tercio_sim::{Pcg32, Snapshot};

use crate::game::*;

/// `TERCIO_MUTATIONS=100000` makes a long run of it.
fn cases(usual: u64) -> std::ops::Range<u64> {
    0..std::env::var("TERCIO_MUTATIONS").map_or(usual, |cases| cases.parse().unwrap())
}

struct Metered;

thread_local! {
    /// This thread's bytes in use, and their peak.
    static USE: Cell<(isize, isize)> = const { Cell::new((0, 0)) };
}

fn count(bytes: isize) {
    USE.with(|cell| cell.set((cell.get().0 + bytes, cell.get().1.max(cell.get().0 + bytes))));
}

// SAFETY: every call is passed on to the system's allocator unchanged.
#[expect(unsafe_code, reason = "an allocator has no safe interface")]
unsafe impl GlobalAlloc for Metered {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        count(layout.size() as isize);
        unsafe { System.alloc(layout) }
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        count(layout.size() as isize);
        unsafe { System.alloc_zeroed(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        count(-(layout.size() as isize));
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Metered = Metered;

fn peak_bytes(work: impl FnOnce()) -> usize {
    USE.set((0, 0));
    work();
    USE.get().1 as usize
}

fn all(mut reader: impl Read) -> Vec<u8> {
    let mut bytes = Vec::new();
    reader.read_to_end(&mut bytes).unwrap();
    bytes
}

fn deflate(reader: impl Read) -> Vec<u8> {
    all(DeflateEncoder::new(reader, Compression::fast()))
}

fn pick(dice: &mut Pcg32, count: usize) -> usize {
    dice.next_word() as usize % count.max(1)
}

fn mutate(bytes: &mut Vec<u8>, dice: &mut Pcg32) {
    let at = pick(dice, bytes.len());
    let end = bytes.len().min(at + 1 + pick(dice, 8));
    match pick(dice, 16) {
        0 => _ = bytes.drain(at..end),
        1 => bytes.insert(at, dice.next_word() as u8),
        2..5 => bytes[at..end].fill([0, 0xff, 0x7f, 0x80, 0xfc][pick(dice, 5)]),
        5..10 if at < end => bytes[at] = pick(dice, 12) as u8,
        _ if at < end => bytes[at] ^= 1 << pick(dice, 8),
        _ => {}
    }
}

/// Changes one block: its head, its bytes, or what they inflate to.
fn mutated(blocks: &Blocks, columns: usize, dice: &mut Pcg32) -> Vec<u8> {
    let mut blocks = blocks.clone();
    let (at, other) = (pick(dice, blocks.len()), pick(dice, blocks.len()));
    let (kind, tick, payload) = &mut blocks[at];
    // The brawl has so few rows that each column's count is one byte.
    let deflated_from = match kind {
        b'R' | b'B' => Some(0),
        b'K' => Some(32 + columns),
        _ => None,
    };
    match (pick(dice, 12), deflated_from) {
        (0, _) => *kind = b"RSBTKJCE?"[pick(dice, 9)],
        (1, _) => *tick = [0, *tick + 1, 4096, i32::MAX as u32 - 1, u32::MAX][pick(dice, 5)],
        (2, _) => blocks.swap(at, other),
        (3, _) => _ = blocks.remove(at),
        (4, _) | (_, None) => {
            let mut tail =
                payload.split_off(if *kind == b'T' { payload.len() / 32 * 31 } else { 0 });
            mutate(&mut tail, dice);
            payload.extend(tail);
        }
        (_, Some(start)) => {
            let mut plain = all(DeflateDecoder::new(&payload[start..]));
            // Most of a header is sources, which have tests of their own; its layout is at the end.
            let mut tail =
                plain.split_off(if start == 0 { pick(dice, 2) * plain.len() * 3 / 4 } else { 0 });
            mutate(&mut tail, dice);
            payload.splice(start.., deflate(plain.chain(&*tail)));
        }
    }
    join(&blocks)
}

fn use_in_every_way(file: Vec<u8>, clean: &Replay, game: &Game) -> Result<(), Error> {
    let replay = Replay::from_bytes(file)?;
    let verified = tercio_replay::verify(&replay, game, 1, &|| {}).map(|_| ());
    let compared =
        compare_replays(&replay, clean, game).map(|comparison| _ = comparison.to_string());
    let mut playback = Playback::new(&replay, game)?;
    while playback.step()? {}
    playback.seek(27)?;
    verified.and(compared)
}

#[test]
fn a_mutated_replay_never_panics_hangs_or_takes_more_memory_than_the_limit() {
    // Another version's keyframes are not held to their hashes, so the changes go deeper.
    let files = [0, tercio_sim::BEHAVIOUR_VERSION].map(|version| {
        Match::with_header(&brawl(), |header| header.metadata.behaviour.engine = version)
            .bytes_at(40)
    });
    let (game, clean) = (game(), Replay::from_bytes(files[1].clone()).unwrap());
    let (columns, mut accepted) = (clean.header().layout.columns.len(), [0, 0]);
    for seed in cases(400) {
        let file =
            mutated(&split(&files[seed as usize % 2]), columns, &mut Pcg32::for_key(seed, 0));
        println!("seed {seed}");
        let run = || accepted[usize::from(use_in_every_way(file, &clean, &game).is_ok())] += 1;
        assert!(peak_bytes(run) < MAX_HEADER_BYTES + (8 << 20));
    }
    assert!(accepted.iter().all(|&count| count > 20), "refused and accepted: {accepted:?}");
}

#[test]
fn a_mutated_bundle_never_panics_hangs_or_takes_more_memory_than_the_limit() {
    let (game, replay) = (game(), Match::new(&brawl()).replay_at(60));
    let here = Playback::new(&replay, &game).unwrap().compute(50, false, |_| {}).unwrap();
    let (there, mut file, mut reports) = (here.before.clone().unwrap(), Vec::new(), 0);
    let columns = there.columns.len();
    Bundle { here, there }.write(&mut file).unwrap();
    for seed in cases(400) {
        let file = mutated(&split(&file), columns, &mut Pcg32::for_key(seed, 1));
        println!("seed {seed}");
        let run = || {
            let report = Bundle::read(Cursor::new(file)).and_then(|bundle| bundle.compare(&game));
            reports += report.map_or(0, |report| usize::from(!report.to_string().is_empty()));
        };
        assert!(peak_bytes(run) < MAX_HEADER_BYTES + (8 << 20));
    }
    assert!(reports > 100);
}

#[test]
fn a_mutated_snapshot_is_refused_or_plays_on_and_any_change_is_reported() {
    mutate_snapshots(&brawl());
}

#[test]
fn so_is_one_with_fog_buildings_projectiles_and_receipts() {
    mutate_snapshots(
        &game().load_str(include_str!("../../../tests/pinned/scenarios/war.yaml")).unwrap(),
    );
}

fn mutate_snapshots(scenario: &tercio_genres::Scenario) {
    let mut played = Match::new(scenario);
    let states = [12, 45, 150].map(|tick| played.play_to(tick).sim.snapshot());
    let (mut sim, mut restored, order) = (played.sim, 0, [retreat(&played.scenario)]);
    for seed in cases(3000) {
        let (dice, clean) = (&mut Pcg32::for_key(seed, 2), &states[seed as usize % 3]);
        let (mut state, mut bytes) = (clean.clone(), Vec::new());
        for _ in 0..=pick(dice, 3) {
            let column = pick(dice, state.columns.len());
            mutate(&mut state.columns[column].bytes, dice);
        }
        state.encode(&mut bytes);
        if seed % 8 == 0 {
            mutate(&mut bytes, dice);
        }
        println!("seed {seed}");
        let run = || {
            let Ok(state) = Snapshot::decode(&bytes) else { return };
            let report = compare_states(clean, &state).unwrap();
            if sim.restore(&state).is_ok() {
                assert_eq!(report.is_same(), state == *clean);
                (0..25).for_each(|tick| sim.step(if tick == 15 { &order } else { &[] }));
                restored += 1;
            }
        };
        assert!(peak_bytes(run) < MAX_HEADER_BYTES);
    }
    assert!(restored > 500);
}

#[test]
fn a_block_that_inflates_past_the_limit_is_refused() {
    let blocks = split(&Match::new(&brawl()).bytes_at(1));
    let zeros = |count: usize| deflate(std::io::repeat(0).take(count as u64 + 1));
    let mut huge_state = blocks[1].2[..32].to_vec();
    huge_state.extend([252, 255, 255, 255, 255].repeat(2000));
    let huge_commands = [&blocks[2].2[..32], &[1], &zeros(MAX_COMMAND_BYTES)].concat();
    for (at, payload) in [(0, zeros(MAX_HEADER_BYTES)), (1, huge_state), (2, huge_commands)] {
        let mut blocks = blocks.clone();
        blocks[at].2 = payload;
        let replay = Replay::from_bytes(join(&blocks));
        let verified = replay.and_then(|replay| tercio_replay::verify(&replay, &game(), 1, &|| {}));
        let error = verified.err().unwrap().to_string();
        assert!(error.ends_with("which is the limit"), "{error}");
    }
}

#[test]
fn memory_does_not_grow_with_a_replays_length() {
    let (game, scenario) = (game(), brawl());
    let [short, long] = [2000, 20_000].map(|ticks| {
        let (mut played, file) = (Match::new(&scenario), tempfile::tempfile().unwrap());
        let (header, sim) = (tercio_replay::Header::new(&scenario, &played.sim), &mut played.sim);
        peak_bytes(|| {
            let mut recorder = tercio_replay::Recorder::new(file, header, sim);
            while sim.tick() < ticks {
                recorder.record(played.driver.step(sim), sim);
            }
            let replay = Replay::from_reader(recorder.finish(sim).unwrap()).unwrap();
            assert_eq!(tercio_replay::verify(&replay, &game, 1, &|| {}).unwrap().sim.tick(), ticks);
        })
    });
    assert!(long < short + 16_000, "{short} bytes, then {long}");
}
