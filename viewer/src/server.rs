//! The loopback server: the embedded files, and one WebSocket a page. It never opens a file.

use std::io::{self, Read, Write};
use std::net::{Ipv4Addr, Shutdown, SocketAddr, TcpListener, TcpStream};
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use include_dir::{Dir, include_dir};
use tungstenite::handshake::machine::TryParse;
use tungstenite::handshake::server::{Request, create_response, write_response};
use tungstenite::http::{Response, StatusCode, header};
use tungstenite::protocol::{Role, WebSocketConfig};
use tungstenite::{Message, WebSocket};

use crate::gate::{Gate, Route};
use crate::session::Session;
use crate::{Failure, Show, request};

static PAGE: Dir = include_dir!("$CARGO_MANIFEST_DIR/page");

const MAX_CONNECTIONS: usize = 128;
/// Room for the cookies that other local servers have left.
const MAX_HEAD_BYTES: usize = 64 * 1024;
const MAX_MESSAGE_BYTES: usize = 4096;
/// For a request to arrive, or an answer to be taken.
const PATIENCE: Duration = Duration::from_secs(5);
const CONTENT_POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; \
    img-src 'self'; connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

/// A server on loopback, with a secret in its address. It stops when it is dropped.
pub struct Viewer {
    gate: Arc<Gate>,
    socket: SocketAddr,
    news: Receiver<News>,
    /// The listener lasts while this does.
    life: Option<Arc<()>>,
}

/// What a connection has for the session. Each has its own number.
pub enum News {
    Opened(usize, Page),
    Asked(usize, Result<request::Request, serde_json::Error>),
    Closed(usize),
}

/// The way to a page. Sending never waits.
pub struct Page {
    outbox: Sender<Message>,
    writer: JoinHandle<()>,
}

impl Viewer {
    /// Listens on 127.0.0.1; port 0 is any free one.
    pub fn bind(port: u16) -> io::Result<Self> {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port))?;
        let socket = listener.local_addr()?;
        let (gate, life) = (Arc::new(Gate::new(socket.port())?), Arc::new(()));
        let (tell, news) = mpsc::channel();
        let (shared, viewer) = (Arc::clone(&gate), Arc::downgrade(&life));
        thread::spawn(move || {
            let incoming = listener.incoming().take_while(|_| viewer.strong_count() > 0);
            for (number, stream) in incoming.flatten().enumerate() {
                // Each connection holds the gate.
                if Arc::strong_count(&shared) <= MAX_CONNECTIONS {
                    let (gate, tell) = (Arc::clone(&shared), tell.clone());
                    thread::spawn(move || answer(stream, &gate, number, &tell).ok());
                }
            }
        });
        Ok(Self { gate, socket, news, life: Some(life) })
    }

    /// The page's address. Whoever has it can watch and play.
    pub fn address(&self) -> String {
        self.gate.address()
    }

    /// An address that leads to the page once, and is safe on a command line after that.
    pub fn one_time_address(&self) -> String {
        self.gate.one_time_address()
    }

    /// Shows it until the user quits, or a seat's match is over. The page opened last is served.
    pub fn present(self, show: Show) -> Result<(), Failure> {
        Session::new(show).run(&self.news)
    }
}

impl Drop for Viewer {
    fn drop(&mut self) {
        self.life = None;
        // Wakes the listener.
        let _ = TcpStream::connect(self.socket);
    }
}

impl Page {
    /// A page that has gone is reported as [`News::Closed`].
    pub fn send(&self, message: Message) {
        let _ = self.outbox.send(message);
    }

    /// Waits until all has been sent.
    pub fn close(self) {
        drop(self.outbox);
        let _ = self.writer.join();
    }
}

fn answer(
    mut stream: TcpStream,
    gate: &Gate,
    number: usize,
    tell: &Sender<News>,
) -> Result<(), Failure> {
    stream.set_nodelay(true)?;
    stream.set_read_timeout(Some(PATIENCE))?;
    stream.set_write_timeout(Some(PATIENCE))?;
    let refuse = |stream, status, why: &str| respond(stream, status, "text/plain", why.as_bytes());
    let Ok(request) = read_request(&mut stream) else {
        return refuse(stream, StatusCode::BAD_REQUEST, "Only plain GET requests are served.\n");
    };
    match gate.admit(&request) {
        None => refuse(stream, StatusCode::FORBIDDEN, "Open the address that tercio printed.\n"),
        Some(Route::Redirect) => {
            let head = Response::builder().status(StatusCode::SEE_OTHER);
            send(stream, head.header(header::LOCATION, gate.address()), &[])
        }
        Some(Route::File(name)) => match PAGE.get_file(name).zip(content_type(name)) {
            Some((file, kind)) => respond(stream, StatusCode::OK, kind, file.contents()),
            None => refuse(stream, StatusCode::NOT_FOUND, "The page has no such part.\n"),
        },
        Some(Route::Socket) => match create_response(&request) {
            Ok(response) => {
                write_response(&mut stream, &response)?;
                converse(stream, number, tell)
            }
            Err(error) => refuse(stream, StatusCode::BAD_REQUEST, &error.to_string()),
        },
    }
}

fn read_request(stream: &mut TcpStream) -> Result<Request, Failure> {
    let (mut head, mut chunk) = (Vec::new(), [0; 4096]);
    loop {
        let count = stream.read(&mut chunk)?;
        head.extend(&chunk[..count]);
        if let Some((_, request)) = Request::try_parse(&head)? {
            return Ok(request);
        } else if count == 0 || head.len() > MAX_HEAD_BYTES {
            return Err("the request does not end".into());
        }
    }
}

fn content_type(name: &str) -> Option<&'static str> {
    match name.rsplit_once('.')?.1 {
        "html" => Some("text/html"),
        "css" => Some("text/css"),
        "js" => Some("text/javascript"),
        "svg" => Some("image/svg+xml"),
        _ => None,
    }
}

fn respond(stream: TcpStream, status: StatusCode, kind: &str, body: &[u8]) -> Result<(), Failure> {
    let head = Response::builder().status(status);
    send(stream, head.header(header::CONTENT_TYPE, format!("{kind}; charset=utf-8")), body)
}

fn send(
    mut stream: TcpStream,
    head: tungstenite::http::response::Builder,
    body: &[u8],
) -> Result<(), Failure> {
    let head = head
        .header(header::CONTENT_LENGTH, body.len())
        .header(header::CONNECTION, "close")
        .header(header::CACHE_CONTROL, "no-store")
        .header(header::CONTENT_SECURITY_POLICY, CONTENT_POLICY)
        .header(header::REFERRER_POLICY, "no-referrer")
        .header(header::X_CONTENT_TYPE_OPTIONS, "nosniff");
    let mut bytes = Vec::new();
    write_response(&mut bytes, &head.body(())?)?;
    bytes.extend(body);
    Ok(stream.write_all(&bytes)?)
}

/// Reads on this thread and writes on another, so that neither waits for the other.
fn converse(stream: TcpStream, number: usize, tell: &Sender<News>) -> Result<(), Failure> {
    stream.set_read_timeout(None)?;
    let (outbox, to_write) = mpsc::channel();
    let mut output = WebSocket::from_raw_socket(stream.try_clone()?, Role::Server, None);
    let writer = thread::spawn(move || {
        let _ =
            to_write.into_iter().chain([Message::Close(None)]).try_for_each(|it| output.send(it));
        let _ = output.get_ref().shutdown(Shutdown::Write);
    });
    tell.send(News::Opened(number, Page { outbox, writer }))?;
    let limit = Some(MAX_MESSAGE_BYTES);
    let config = WebSocketConfig::default().max_message_size(limit).max_frame_size(limit);
    let mut input = WebSocket::from_raw_socket(stream, Role::Server, Some(config));
    while let Ok(Message::Text(text)) = input.read() {
        tell.send(News::Asked(number, serde_json::from_str(&text)))?;
    }
    Ok(tell.send(News::Closed(number))?)
}
