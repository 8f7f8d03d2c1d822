//! The threads that own the socket, so that no frame of the game holds up the network, and none of
//! the host's holds up the match.

use std::io;
use std::net::{SocketAddr, UdpSocket};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Receiver, RecvTimeoutError, SyncSender, sync_channel};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use super::station::{Delivery, Station};
use crate::Packet;

/// When this many inputs wait, further UDP packets are lost.
const QUEUED_INPUTS: usize = 4096;
/// How long the reader takes to see that it should stop.
const READ_TIMEOUT: Duration = Duration::from_millis(50);
const MAX_UDP_BYTES: usize = 1500;

pub struct Network {
    inputs: SyncSender<Input>,
    thread: Option<JoinHandle<()>>,
}

pub enum Input {
    Udp(SocketAddr, Vec<u8>),
    /// The game's peer has a new connection, whose packets go here.
    Connect(SyncSender<Delivery>),
    FromPeer(Packet),
    Stop,
}

impl Network {
    pub fn start(origin: Instant, socket: UdpSocket, station: impl Station) -> io::Result<Self> {
        socket.set_read_timeout(Some(READ_TIMEOUT))?;
        let (inputs, queue) = sync_channel(QUEUED_INPUTS);
        let (socket, is_done) = (Arc::new(socket), Arc::new(AtomicBool::new(false)));
        let reading = (Arc::clone(&socket), inputs.clone(), Arc::clone(&is_done));
        let named = |name: &str| thread::Builder::new().name(name.into());
        let reader = named("tercio-udp").spawn(move || read(&reading.0, &reading.1, &reading.2))?;
        let thread = named("tercio-net").spawn(move || {
            serve(origin, &socket, station, &queue);
            is_done.store(true, Ordering::Relaxed);
            _ = reader.join();
        })?;
        Ok(Self { inputs, thread: Some(thread) })
    }

    /// Once the thread has ended, there is nobody to send to.
    pub fn send(&self, input: Input) {
        _ = self.inputs.send(input);
    }

    pub fn is_running(&self) -> bool {
        self.thread.as_ref().is_some_and(|thread| !thread.is_finished())
    }
}

impl Drop for Network {
    /// Waits for the goodbyes to arrive, which takes two seconds at most.
    fn drop(&mut self) {
        self.send(Input::Stop);
        _ = self.thread.take().map(JoinHandle::join);
    }
}

/// Errors are timeouts, or news of some earlier packet that could not be delivered.
fn read(socket: &UdpSocket, inputs: &SyncSender<Input>, is_done: &AtomicBool) {
    let mut buffer = [0; MAX_UDP_BYTES];
    while !is_done.load(Ordering::Relaxed) {
        if let Ok((length, from)) = socket.recv_from(&mut buffer) {
            _ = inputs.try_send(Input::Udp(from, buffer[..length].to_vec()));
        }
    }
}

fn serve(origin: Instant, socket: &UdpSocket, mut station: impl Station, queue: &Receiver<Input>) {
    while !station.is_done() {
        let first = match queue.recv_timeout(station.due().saturating_sub(origin.elapsed())) {
            Err(RecvTimeoutError::Disconnected) => return,
            first => first.ok(),
        };
        let now = origin.elapsed();
        for input in first.into_iter().chain(queue.try_iter().take(64)) {
            station.take(now, input);
        }
        station.update(now);
        while let Some((to, payload)) = station.poll_transmit(now) {
            // One that cannot be sent is lost, like any other.
            _ = socket.send_to(&payload, to);
        }
    }
}
