#![no_main]

use std::sync::LazyLock;

use tercio_fuzz::{GAME, start};
use tercio_replay::{Error, Header, Playback, Recorder, Replay};

/// See `docs/replays.md` for the layout.
const PREAMBLE_BYTES: usize = 12;
const HEAD_BYTES: usize = 17;

static FILE: LazyLock<Vec<u8>> = LazyLock::new(|| {
    let scenario = GAME.load("platformer").unwrap();
    let mut sim = start(&scenario);
    let mut recorder = Recorder::new(Vec::new(), Header::new(&scenario, &sim), &mut sim);
    recorder.set_keyframe_interval(8);
    for tick in 0..20 {
        let commands = scenario.commands_at(tick * 5);
        sim.step(commands);
        recorder.record(commands, &mut sim);
    }
    let mut file = recorder.finish(&mut sim).unwrap();
    repair_checksums(&mut file);
    play(file.clone()).expect("a repair leaves a sound file sound");
    file
});

// Each change is a distance from the end and a byte. Most of the start is deflated sources.
libfuzzer_sys::fuzz_target!(|changes: Vec<(u16, u8)>| {
    let mut file = FILE.clone();
    let changeable = file.len() - block_end(&file, PREAMBLE_BYTES).unwrap();
    for (distance, byte) in changes {
        file[FILE.len() - 1 - usize::from(distance) % changeable] = byte;
    }
    repair_checksums(&mut file);
    let _ = play(file).map_err(|error| error.to_string());
});

fn block_end(file: &[u8], start: usize) -> Option<usize> {
    let length = u32::from_le_bytes(*file.get(start + 5..)?.first_chunk()?);
    Some(start + HEAD_BYTES + length as usize).filter(|&end| end <= file.len())
}

fn repair_checksums(file: &mut [u8]) {
    let mut start = PREAMBLE_BYTES;
    while let Some(end) = block_end(file, start) {
        let (head, payload) = file[start..end].split_at_mut(HEAD_BYTES);
        head[9..13].copy_from_slice(&crc32fast::hash(payload).to_le_bytes());
        let checksum = crc32fast::hash(&[&(start as u64).to_le_bytes(), &head[..13]].concat());
        head[13..].copy_from_slice(&checksum.to_le_bytes());
        start = end;
    }
}

fn play(file: Vec<u8>) -> Result<(), Error> {
    let replay = Replay::from_bytes(file)?;
    let _ = tercio_replay::verify(&replay, &GAME, 1, &|| {});
    let mut playback = Playback::new(&replay, &GAME)?;
    playback.seek(10)?;
    while playback.step()? {}
    Ok(())
}
