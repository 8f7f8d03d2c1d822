//! Real sockets and clocks, on loopback.

use std::net::UdpSocket;
use std::time::Instant;

use tercio_genres::Game;
use tercio_net::quic::Ticket;
use tercio_net::{
    Listen, Notice, Options, Plan, Presence, Reason, Request, Session, Start, Status,
};
use tercio_replay::Bundle;

use crate::field::{self, corrupt};
use crate::ms;
use crate::simulator::Dice;

fn host(plan: Plan, options: &Options) -> (Session, Ticket) {
    let host =
        Session::host(&Game::default(), plan, Start::Fresh, &Listen::default(), options).unwrap();
    let ticket = host.tickets()[0].1.to_string();
    assert!(ticket.starts_with("tercio://127.0.0.1:"));
    (host, format!(" {ticket}\r\n").parse().unwrap())
}

fn poll_until(sessions: &mut [Session], is_there: impl Fn(&[Session]) -> bool) {
    let start = Instant::now();
    while !is_there(sessions) {
        assert!(
            start.elapsed() < ms(120_000),
            "{:?}",
            sessions.iter().map(|it| it.status()).collect::<Vec<_>>()
        );
        sessions.iter_mut().for_each(|session| _ = session.poll());
        sessions[0].wait(ms(2));
    }
}

fn finish(sessions: &mut [Session]) {
    poll_until(sessions, |all| all.iter().all(Session::is_over));
    assert!(sessions.iter().all(|it| it.status() == Status::Ended(Reason::Finished)));
    assert_eq!(sessions[0].sim_mut().unwrap().hash(), sessions[1].sim_mut().unwrap().hash());
}

#[test]
fn wrong_tickets_and_noise_are_refused_while_the_match_goes_on() {
    let (game, options) = (Game::default(), Options::default());
    let (host, ticket) = host(field::plan(&field::scenario(2, 4, 60), u32::MAX), &options);
    let (mut secret, mut key) = (ticket.clone(), ticket.clone());
    secret.secret.0[0] ^= 1;
    key.fingerprint.0[0] ^= 1;
    let mut sessions = vec![host, Session::join(&game, &ticket, &options).unwrap()];
    poll_until(&mut sessions, |all| all[1].status() == Status::Playing);

    let (socket, mut dice) = (UdpSocket::bind("127.0.0.1:0").unwrap(), Dice::new(1));
    for _ in 0..200 {
        let noise: Vec<_> = (0..dice.below(1400)).map(|_| dice.below(256) as u8).collect();
        socket.send_to(&noise, &ticket.address).unwrap();
    }
    sessions.extend([secret, key].map(|ticket| Session::join(&game, &ticket, &options).unwrap()));
    poll_until(&mut sessions, |all| all[2..].iter().all(Session::is_over));
    assert_eq!(sessions[2].status(), Status::Ended(Reason::WrongTicket));
    let told = sessions[3].status().to_string();
    assert!(told.ends_with("the host there is not the one that wrote the ticket"), "{told}");

    sessions[1].request(Request::Surrender);
    finish(&mut sessions[..2]);
}

#[test]
fn a_guest_whose_game_hangs_past_the_timeout_connects_again_by_itself() {
    let plan = Plan { timeout: ms(1500), ..field::plan(&field::scenario(2, 4, 60), u32::MAX) };
    let (host, ticket) = host(plan, &Options::default());
    let options = Options { reconnects: 20, ..Options::default() };
    let mut sessions = [host, Session::join(&Game::default(), &ticket, &options).unwrap()];
    let is_there = |all: &[Session]| {
        all[0].roster().seats.get(1).is_some_and(|it| it.presence == Presence::Present)
    };
    poll_until(&mut sessions, is_there);
    poll_until(&mut sessions[..1], |all| !is_there(all));
    poll_until(&mut sessions, is_there);
    assert!(
        std::iter::from_fn(|| sessions[1].next_notice())
            .any(|it| matches!(it, Notice::Reconnecting(_)))
    );
    sessions[0].request(Request::Surrender);
    finish(&mut sessions);
}

#[test]
fn both_sides_of_a_desync_save_its_bundle_by_themselves() {
    let (game, folder) = (Game::default(), tempfile::tempdir().unwrap());
    let options = Options { bundle_folder: Some(folder.path().join("new")), ..Options::default() };
    let (host, ticket) = host(field::plan(&field::scenario(2, 4, 60), 40), &options);
    let mut sessions = [host, Session::join(&game, &ticket, &options).unwrap()];
    poll_until(&mut sessions, |all| all[1].sim().is_some_and(|sim| sim.tick() >= 5));
    corrupt(sessions[1].sim_mut().unwrap());
    finish(&mut sessions);
    for session in &mut sessions {
        let mut notices = std::iter::from_fn(|| session.next_notice());
        let path =
            notices.find_map(|it| if let Notice::Saved(path) = it { Some(path) } else { None });
        assert!(!Bundle::open(path.unwrap()).unwrap().compare(&game).unwrap().is_same());
    }
}
