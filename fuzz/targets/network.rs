#![no_main]

use std::sync::{Arc, LazyLock};
use std::time::Duration;

use tercio_genres::{Game, Scenario};
use tercio_net::{ConnectionId, Packet, Peer, Plan, Sequencer};
use tercio_sim::Sim;

static SCENARIO: LazyLock<Arc<Scenario>> = LazyLock::new(|| {
    let yaml = "{Name: Duel, Players: [{Name: red}, {Name: blue}], Victory: None}";
    Arc::new(Game::default().load_str(yaml).expect("the scenario loads"))
});

// Each change is to one packet of a real match: which one, where in it, and what is written there.
libfuzzer_sys::fuzz_target!(|changes: Vec<(u8, u16, Vec<u8>)>| {
    let (game, scenario) = (Game::default(), Arc::clone(&SCENARIO));
    let mut sim = Sim::new(Arc::clone(&scenario.rules), 0);
    let mut sequencer = Sequencer::new(Plan::new(Arc::clone(&scenario)), &mut sim, &[0; 32])
        .expect("the plan is sound");
    let mut peers = vec![Peer::new(&game, sequencer.host_secret()).with_match(scenario, sim)];
    peers.extend(sequencer.invitations().take(2).map(|it| Peer::new(&game, it.secret)));
    for (id, peer) in (0..).map(ConnectionId).zip(&mut peers) {
        sequencer.connect(Duration::ZERO, id);
        peer.connect(Duration::ZERO);
    }

    let mut number = 0;
    let mut changed = |mut packet: Packet| {
        if let Packet::Datagram(bytes) | Packet::Stream(bytes) = &mut packet {
            for (_, at, new) in changes.iter().filter(|change| usize::from(change.0) == number) {
                let at = usize::from(*at) % (bytes.len() + 1);
                bytes.splice(at..(at + new.len()).min(bytes.len()), new.iter().copied());
            }
        }
        number += 1;
        packet
    };
    for now in (0..40).map(|round| Duration::from_millis(50 * round)) {
        for (id, peer) in (0..).map(ConnectionId).zip(&mut peers) {
            while peer.poll(now) {}
            while let Some(packet) = peer.poll_transmit(now) {
                sequencer.handle(now, id, changed(packet));
            }
        }
        sequencer.update(now);
        while let Some((id, packet)) = sequencer.poll_transmit(now) {
            peers[id.0 as usize].handle(now, changed(packet));
        }
    }
});
