//! Files that are cut, damaged or cannot be written.

use std::io::{self, Write};
use std::sync::{Arc, mpsc};
use std::time::Duration;

use tercio_replay::KEYFRAME_INTERVAL_TICKS;
use tercio_replay::{Ending, Error, Header, Overwrite, Playback, Recorder, Replay, verify};
use tercio_sim::Sim;

use crate::game::{Match, brawl, game, join, split};

#[test]
fn a_file_cut_at_any_byte_gives_every_whole_block() {
    let mut played = Match::new(&brawl());
    let hashes = played.play_to(45).hashes.clone();
    let (file, game) = (played.bytes_at(45), game());
    let (mut ends, mut end) = (Vec::new(), 12);
    for (_, tick, payload) in split(&file) {
        end += 17 + payload.len();
        ends.push((end, tick));
    }
    for cut in 0..file.len() {
        let whole = ends.iter().take_while(|(end, _)| *end <= cut).count();
        let opened = Replay::from_bytes(file[..cut].to_vec());
        if whole == 0 {
            assert!(matches!(opened, Err(Error::CutShort)), "cut at {cut}");
            continue;
        }
        let (replay, (end, last)) = (opened.unwrap(), ends[whole - 1]);
        assert_eq!((replay.ending(), replay.ticks()), (&Ending::CutShort, 0..=last));
        let read = replay.entries().map(Result::unwrap).last().map(|entry| entry.hash());
        assert_eq!(read, (whole > 1).then_some(hashes[last as usize]));
        if whole > 1 && [0, 1, 17].contains(&(cut - end)) {
            let mut verified = verify(&replay, &game, 1, &|| {}).unwrap();
            assert_eq!(verified.sim.hash(), hashes[last as usize]);
        }
    }
}

#[test]
fn a_flipped_bit_in_any_byte_is_damage_and_never_a_desync_or_a_success() {
    let (file, game) = (Match::new(&brawl()).bytes_at(45), game());
    for at in 0..file.len() {
        let mut damaged = file.clone();
        damaged[at] ^= 1 << (at % 8);
        let result =
            Replay::from_bytes(damaged).and_then(|replay| verify(&replay, &game, 1, &|| {}));
        match (at, result.map(|_| ())) {
            (..8, Err(Error::Unrecognised)) | (8..12, Err(Error::OtherFormat(_))) => {}
            (_, Err(Error::Damaged(damage))) => assert!(damage.offset <= at as u64),
            (_, other) => panic!("byte {at}: {other:?}"),
        }
    }
}

#[test]
fn after_a_power_cut_the_ticks_before_the_unwritten_tail_still_play() {
    let mut played = Match::new(&brawl());
    let hashes = played.play_to(45).hashes.clone();
    let mut file = played.bytes_at(45);
    let blocks = split(&file);
    file[join(&blocks[..3].to_vec()).len()..].fill(0);
    let replay = Replay::from_bytes(file).unwrap();
    assert!(matches!(replay.ending(), Ending::Damaged(_)) && replay.ticks() == (0..=blocks[2].1));
    let mut playback = Playback::new(&replay, &game()).unwrap();
    playback.seek(blocks[2].1).unwrap();
    assert_eq!(playback.hash(), hashes[blocks[2].1 as usize]);
}

#[test]
fn a_lost_block_or_bytes_after_the_end_are_damage() {
    let file = Match::new(&brawl()).bytes_at(45);
    let start_of = |block: usize| join(&split(&file)[..block].to_vec()).len();
    let lost = [&file[..start_of(2)], &file[start_of(3)..]].concat();
    for file in [lost, [&file[..], b"x"].concat()] {
        assert!(matches!(Replay::from_bytes(file).unwrap().check(), Err(Error::Damaged(_))));
    }
}

#[test]
fn the_ticks_before_and_after_a_damaged_block_can_still_be_seen() {
    let mut played = Match::new(&brawl());
    let hashes = played.play_to(80).hashes.clone();
    let mut file = played.bytes_at(80);
    let at = file.windows(32).position(|bytes| bytes == hashes[30].0).unwrap();
    file[at] ^= 1;
    let mut playback = Playback::new(&Replay::from_bytes(file).unwrap(), &game()).unwrap();
    assert!(matches!(playback.seek(30), Err(Error::Damaged(damage)) if damage.after_tick == 25));
    for tick in [24, 60] {
        playback.seek(tick).unwrap();
        assert_eq!(playback.hash(), hashes[tick as usize]);
    }
}

#[test]
fn a_keyframe_that_is_not_the_verified_state_is_damage() {
    let mut blocks = split(&Match::new(&brawl()).bytes_at(60));
    let keyframes: Vec<_> = (0..blocks.len()).filter(|&at| blocks[at].0 == b'K').collect();
    let other_rows = blocks[keyframes[2]].2[32..].to_vec();
    blocks[keyframes[1]].2.splice(32.., other_rows);
    let replay = Replay::from_bytes(join(&blocks)).unwrap();
    for threads in [1, 2] {
        assert!(matches!(verify(&replay, &game(), threads, &|| {}), Err(Error::Damaged(_))));
    }
}

/// Takes so many bytes, and shows each write.
struct Disk {
    room: usize,
    written: mpsc::Sender<Vec<u8>>,
}

impl Write for Disk {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let taken = bytes.len().min(self.room);
        self.room -= taken;
        _ = self.written.send(bytes[..taken].to_vec());
        if taken == 0 { Err(io::ErrorKind::StorageFull.into()) } else { Ok(taken) }
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

fn on_disk(room: usize) -> (Sim, Recorder<Disk>, mpsc::Receiver<Vec<u8>>) {
    let (scenario, (written, writes)) = (brawl(), mpsc::channel());
    let mut sim = Sim::new(Arc::clone(&scenario.rules), 0);
    let header = Header::new(&scenario, &sim);
    let recorder = Recorder::in_background(Disk { room, written }, header, &mut sim);
    (sim, recorder, writes)
}

fn play(sim: &mut Sim, recorder: &mut Recorder<Disk>, ticks: u32) {
    for _ in 0..ticks {
        sim.step(&[]);
        assert_eq!(recorder.record(&[], sim), sim.hash());
    }
}

#[test]
fn a_full_disk_ends_the_recording_and_not_the_match() {
    for room in [0, 40_000] {
        let (mut sim, mut recorder, writes) = on_disk(room);
        play(&mut sim, &mut recorder, 5000);
        assert!(recorder.error().is_some());
        let error = recorder.finish(&mut sim).err().unwrap();
        assert!(matches!(error, Error::Io(error) if error.kind() == io::ErrorKind::StorageFull));
        if room > 0 {
            let replay = Replay::from_bytes(writes.iter().flatten().collect::<Vec<_>>()).unwrap();
            assert!(
                verify(&replay, &game(), 1, &|| {}).unwrap().sim.tick() >= KEYFRAME_INTERVAL_TICKS
            );
        }
    }
}

#[test]
fn ticks_are_written_even_if_the_match_then_hangs() {
    let (mut sim, mut recorder, writes) = on_disk(usize::MAX);
    play(&mut sim, &mut recorder, 3);
    let mut file = Vec::new();
    while !Replay::from_bytes(file.clone()).is_ok_and(|replay| replay.ticks() == (0..=3)) {
        file.extend(writes.recv_timeout(Duration::from_secs(30)).expect("another block"));
    }
}

#[test]
fn a_recorder_that_is_dropped_keeps_every_tick() {
    let (mut sim, mut recorder, writes) = on_disk(usize::MAX);
    play(&mut sim, &mut recorder, 7);
    drop(recorder);
    let replay = Replay::from_bytes(writes.iter().flatten().collect::<Vec<_>>()).unwrap();
    assert_eq!((replay.ticks(), replay.ending()), (0..=7, &Ending::CutShort));
}

#[test]
fn a_file_is_overwritten_only_when_that_is_asked_for() {
    let (mut played, file) = (Match::new(&brawl()), tempfile::NamedTempFile::new().unwrap());
    std::fs::write(&file, "precious").unwrap();
    let header = Header::new(&played.scenario, &played.sim);
    let mut create =
        |overwrite| Recorder::create(&file, overwrite, header.clone(), &mut played.sim);
    assert!(matches!(create(Overwrite::Never), Err(Error::Exists)));
    assert_eq!(std::fs::read(&file).unwrap(), b"precious");
    drop(create(Overwrite::Allow).unwrap());
    assert_eq!(Replay::open(&file).unwrap().ticks(), 0..=0);
}
