//! A match over a transport of the game's own: here, plain channels between threads.
//!
//! A transport has only to carry each [`Packet`] to the other end.

use std::error::Error;
use std::sync::Arc;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::thread;
use std::time::Instant;

use tercio_genres::Game;
use tercio_net::{ConnectionId, Occupant, Packet, Peer, Plan, Sequencer};
use tercio_sim::{AbilityRef, Command, Fx, Sim, StateHash, Target, Vec2};

const SCENARIO: &str = "
Name: Meeting
Packs: [skirmish]
TickRate: 60
Map: {Width: 32, Height: 32}
Players: [{Name: red}, {Name: blue}]
Placements:
  - {Controller: Soldier, Player: red, Position: [10, 16], Count: 9}
  - {Controller: Soldier, Player: blue, Position: [22, 16], Count: 9}
";

fn main() -> Result<(), Box<dyn Error>> {
    let game = Game::default();
    let scenario = Arc::new(game.load_str(SCENARIO)?);
    let mut plan = Plan { last_tick: 60, ..Plan::new(Arc::clone(&scenario)) };
    plan.seat("red", Occupant::Host)?;
    let mut sim = Sim::new(Arc::clone(&scenario.rules), scenario.seed);
    // Nobody else can reach these channels. On a network, the entropy must be random.
    let sequencer = Sequencer::new(plan, &mut sim, &[0; 32])?;
    let invitation = sequencer.invitations().next().expect("blue's seat is open");
    let host = Peer::new(&game, sequencer.host_secret()).with_match(scenario, sim);
    let guest = Peer::new(&game, invitation.secret);

    let (to_sequencer, from_peers) = channel();
    let (mut to_peers, mut threads) = (Vec::new(), Vec::new());
    for (id, peer) in (0..).map(ConnectionId).zip([host, guest]) {
        let ((to_peer, incoming), outgoing) = (channel(), to_sequencer.clone());
        to_peers.push(to_peer);
        threads
            .push(thread::spawn(move || play(peer, &incoming, |it| _ = outgoing.send((id, it)))));
    }
    sequence(sequencer, &from_peers, &to_peers);

    let hashes: Vec<_> = threads.into_iter().map(|it| it.join().expect("a peer's hash")).collect();
    assert_eq!(hashes[0], hashes[1]);
    println!("both peers end on {}", hashes[0]);
    Ok(())
}

fn sequence(
    mut sequencer: Sequencer,
    incoming: &Receiver<(ConnectionId, Packet)>,
    peers: &[Sender<Packet>],
) {
    let clock = Instant::now();
    (0..peers.len() as u64).for_each(|id| sequencer.connect(clock.elapsed(), ConnectionId(id)));
    while !sequencer.is_closed() {
        if let Ok((id, packet)) =
            incoming.recv_timeout(sequencer.due().saturating_sub(clock.elapsed()))
        {
            sequencer.handle(clock.elapsed(), id, packet);
        }
        sequencer.update(clock.elapsed());
        while let Some((id, packet)) = sequencer.poll_transmit(clock.elapsed()) {
            _ = peers[id.0 as usize].send(packet);
        }
    }
}

/// The game's own loop.
fn play(mut peer: Peer, incoming: &Receiver<Packet>, send: impl Fn(Packet)) -> StateHash {
    let clock = Instant::now();
    peer.connect(clock.elapsed());
    while let Some(due) = peer.due() {
        if let Ok(packet) = incoming.recv_timeout(due.saturating_sub(clock.elapsed())) {
            peer.handle(clock.elapsed(), packet);
        }
        while peer.poll(clock.elapsed()) {
            if let Some(order) = opening_order(&peer) {
                peer.submit(order).expect("a player may give orders");
            }
        }
        while let Some(packet) = peer.poll_transmit(clock.elapsed()) {
            send(packet);
        }
    }
    println!("{}", peer.status());
    peer.sim_mut().expect("it was admitted").hash()
}

fn opening_order(peer: &Peer) -> Option<Command> {
    let (sim, player) = (peer.sim().filter(|sim| sim.tick() == 1)?, peer.player()?);
    let attack = AbilityRef::Tag(sim.rules().names().tags.id("Ability.Movement.AttackMove").ok()?);
    let middle = Target::Point(Vec2::new(Fx::from_int(16), Fx::from_int(16)));
    Some(Command::new(player, sim.view(player).own_units(), attack, middle))
}

#[test]
fn both_peers_end_on_one_hash() {
    main().unwrap();
}
