//! Up to each limit a recording reads back. Past it the recorder says so, and keeps what it had.

use tercio_replay::limits::{MAX_BLOCK_TICKS, MAX_COMMAND_BYTES, MAX_DIFFERENCES, MAX_FIELDS};
use tercio_replay::limits::{MAX_HEADER_BYTES, MAX_STATE_BYTES};
use tercio_replay::{
    Entry, Error, Header, Overwrite, Playback, Recorder, Replay, SavedState, compare_states,
};
use tercio_sim::store::{ColumnData, ColumnInfo, Field, FieldType, Rows};
use tercio_sim::{Command, Entity};

use crate::game::*;

fn finish(mut played: Match) -> Result<Replay, Error> {
    let bytes = played.recorder.finish(&mut played.sim)?;
    Ok(Replay::from_bytes(bytes).expect("what was written is read"))
}

fn refusal<T>(result: Result<T, Error>) -> String {
    result.err().expect("a refusal").to_string()
}

/// Records on a file. Gives the last tick that is read back, and what the recorder said.
fn record(mut played: Match, ticks: &[Vec<Command>]) -> (u32, Result<(), Error>) {
    let (file, sim) = (tempfile::tempfile().unwrap(), &mut played.sim);
    let header = Header::new(&played.scenario, sim);
    let mut recorder = Recorder::new(file.try_clone().unwrap(), header, sim);
    for commands in ticks {
        sim.step(&[]);
        recorder.record(commands, sim);
    }
    let finished = recorder.finish(sim).map(drop);
    let replay = Replay::from_reader(file).unwrap();
    let entries = replay.entries().map(Result::unwrap);
    let read = entries.filter_map(|it| if let Entry::Tick(it) = it { Some(it) } else { None });
    assert!(read.zip(ticks).all(|(tick, commands)| tick.commands == *commands));
    (*replay.ticks().end(), finished)
}

/// It packs to within 50 bytes under this size, since each unit takes 14.
fn order_of(bytes: usize) -> Command {
    let far = Entity { index: u32::MAX, generation: 1 << 20 };
    let units = [far, Entity { index: 0, generation: 1 << 21 }].into_iter().cycle();
    Command { units: units.take((bytes - 36) / 14).collect(), ..retreat(&brawl()) }
}

#[test]
fn a_header_has_only_so_many_fields() {
    let with_fields = |count: usize| {
        finish(Match::with_header(&brawl(), |header| {
            let columns = &mut header.layout.columns;
            let own: usize = columns.iter().map(|column| column.info.fields.len()).sum();
            let field = |offset| Field { name: String::new(), offset, kind: FieldType::U8 };
            let fields = (0..(count - own) as u32).map(field).collect();
            let info = ColumnInfo { name: "wide".into(), rows: Rows::Free, fields };
            columns.push(ColumnData { info: info.into(), bytes: Vec::new() });
        }))
    };
    with_fields(MAX_FIELDS).unwrap();
    assert!(refusal(with_fields(MAX_FIELDS + 1)).contains("over 65536 fields"));
}

#[test]
fn a_header_is_only_so_large() {
    let with_notes = |bytes: usize| {
        finish(Match::with_header(&brawl(), |header| {
            // Each of these is three bytes long, and counts for more when it is read.
            header.inputs = vec!["in".into(); 20_000];
            header.metadata.notes.insert("long".into(), "x".repeat(bytes));
        }))
    };
    with_notes(MAX_HEADER_BYTES - 300_000).unwrap();
    for bytes in [MAX_HEADER_BYTES - 150_000, MAX_HEADER_BYTES] {
        assert!(refusal(with_notes(bytes)).contains("over 83886080 bytes"));
    }
}

#[test]
fn a_tick_has_the_whole_limit_of_commands_and_one_past_it_loses_no_earlier_tick() {
    let after_two = |bytes| {
        let ticks = [vec![], vec![order_of(1000)], vec![order_of(bytes)]];
        record(Match::new(&brawl()), &ticks)
    };
    assert!(matches!(after_two(MAX_COMMAND_BYTES), (3, Ok(()))));
    let (last, finished) = after_two(MAX_COMMAND_BYTES + 50);
    assert_eq!(last, 2);
    assert!(refusal(finished).starts_with("one tick's commands would take over 33554432 bytes"));
}

#[test]
fn ticks_that_come_faster_than_they_are_written_take_more_blocks() {
    let Match { scenario, mut sim, .. } = Match::new(&brawl());
    let mut recorder = Recorder::in_background(Vec::new(), Header::new(&scenario, &sim), &mut sim);
    (0..2 * MAX_BLOCK_TICKS + 1).for_each(|_| _ = recorder.record(&[], &mut sim));
    let replay = Replay::from_bytes(recorder.finish(&mut sim).unwrap()).unwrap();
    assert_eq!(replay.entries().last().unwrap().unwrap().tick(), 2 * MAX_BLOCK_TICKS + 1);
}

#[test]
fn a_recording_ends_with_the_simulations_clock() {
    let last = i32::MAX as u32;
    let play = |ticks| {
        let mut played = Match::new(&game().load_str("{Name: A, Seed: 1, Victory: None}").unwrap());
        let mut state = played.sim.snapshot();
        let clock = state.columns.iter_mut().find(|column| column.info.name == "match").unwrap();
        let tick = clock.info.fields.iter().find(|field| field.name == "tick").unwrap();
        clock.bytes[tick.offset as usize..][..4].copy_from_slice(&(last - 3).to_le_bytes());
        played.sim.restore(&state).unwrap();
        record(played, &vec![Vec::new(); ticks])
    };
    assert!(matches!(play(3), (reached, Ok(())) if reached == last));
    let (reached, finished) = play(4);
    assert_eq!(reached, last);
    assert_eq!(refusal(finished), "a replay ends at tick 2147483647");
}

fn saved() -> SavedState {
    let replay = Match::new(&brawl()).replay_at(9);
    Playback::new(&replay, &game()).unwrap().compute(5, false, |_| {}).unwrap()
}

#[test]
fn a_state_or_header_that_is_too_large_leaves_the_old_file_alone() {
    let (mut saved, old) = (saved(), tempfile::NamedTempFile::new().unwrap());
    std::fs::write(&old, "old").unwrap();
    saved.state.columns[0].bytes = vec![0; MAX_STATE_BYTES];
    let told = refusal(saved.save(&old, Overwrite::Allow));
    assert!(told.starts_with("the state would take over 536870912 bytes"));
    saved.header.metadata.build = "x".repeat(MAX_HEADER_BYTES);
    let sim = &mut Match::new(&brawl()).sim;
    let told = refusal(Recorder::create(&old, Overwrite::Allow, saved.header, sim));
    assert!(told.contains("over 83886080 bytes"));
    assert_eq!(std::fs::read(&old).unwrap(), b"old");
}

#[test]
fn a_saved_state_leaves_out_earlier_commands_that_would_not_fit() {
    let (mut saved, mut bytes) = (saved(), Vec::new());
    saved.commands = vec![order_of(MAX_COMMAND_BYTES)];
    saved.earlier.add(4, &[order_of(1000)]);
    saved.write(&mut bytes).unwrap();
    assert!(SavedState::read(std::io::Cursor::new(bytes)).unwrap().commands == saved.commands);
}

#[test]
fn a_report_lists_only_so_many_differences_and_says_if_there_are_more() {
    let state = saved().state;
    let listed = |rows| {
        let [here, there] = [1, 2].map(|byte| {
            let fields = vec![Field { name: String::new(), offset: 0, kind: FieldType::U8 }];
            let info = ColumnInfo { name: "long".into(), rows: Rows::Free, fields };
            let mut state = state.clone();
            state.columns.push(ColumnData { info: info.into(), bytes: vec![byte; rows] });
            state
        });
        let report = compare_states(&here, &there).unwrap();
        (report.differences.len(), report.notes.concat())
    };
    assert_eq!(listed(MAX_DIFFERENCES), (MAX_DIFFERENCES, String::new()));
    let stopped = "the search stopped at 10000 differences".to_owned();
    assert_eq!(listed(MAX_DIFFERENCES + 1), (MAX_DIFFERENCES, stopped));
}
