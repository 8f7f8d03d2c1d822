//! Decides who gets an answer.
//!
//! Loopback is open to every local program, and to every site that the user visits. So a request
//! needs the secret; a `Host` of ours, which defeats DNS rebinding; and no `Origin` but our own.

use std::io;
use std::sync::atomic::{AtomicBool, Ordering};

use constant_time_eq::constant_time_eq;
use tungstenite::handshake::server::Request;
use tungstenite::http::header::{HOST, ORIGIN};

pub struct Gate {
    port: u16,
    secret: String,
    /// Stands in for the secret on a browser's command line, which other users can read.
    ticket: String,
    is_ticket_spent: AtomicBool,
}

/// What an admitted request is for.
pub enum Route<'a> {
    File(&'a str),
    Socket,
    /// The way on to the page's address.
    Redirect,
}

impl Gate {
    pub fn new(port: u16) -> io::Result<Self> {
        Ok(Self { port, secret: token()?, ticket: token()?, is_ticket_spent: false.into() })
    }

    pub fn address(&self) -> String {
        format!("http://127.0.0.1:{}/{}/", self.port, self.secret)
    }

    pub fn one_time_address(&self) -> String {
        format!("http://127.0.0.1:{}/{}", self.port, self.ticket)
    }

    pub fn admit<'a>(&self, request: &'a Request) -> Option<Route<'a>> {
        let host = request.headers().get(HOST)?.to_str().ok()?;
        let origin = request.headers().get(ORIGIN);
        let is_ours =
            |name| host == format!("{name}:{}", self.port) || (self.port == 80 && host == name);
        if !["127.0.0.1", "localhost"].into_iter().any(is_ours)
            || origin.is_some_and(|origin| *origin != format!("http://{host}"))
        {
            return None;
        }
        let mut parts = request.uri().path().strip_prefix('/')?.splitn(2, '/');
        let (key, rest) = (parts.next()?.as_bytes(), parts.next());
        if constant_time_eq(key, self.ticket.as_bytes()) {
            return (!self.is_ticket_spent.swap(true, Ordering::Relaxed))
                .then_some(Route::Redirect);
        }
        match constant_time_eq(key, self.secret.as_bytes()).then_some(rest)? {
            None => Some(Route::Redirect),
            Some("") => Some(Route::File("index.html")),
            Some("socket") => origin.map(|_| Route::Socket),
            Some(name) => Some(Route::File(name)),
        }
    }
}

fn token() -> io::Result<String> {
    let mut bytes = [0; 16];
    getrandom::fill(&mut bytes).map_err(|error| io::Error::other(error.to_string()))?;
    Ok(format!("{:032x}", u128::from_le_bytes(bytes)))
}
