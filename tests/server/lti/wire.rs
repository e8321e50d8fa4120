//! Just enough of an HTTP server for the stand-in, which must also be able to misbehave.

use std::collections::HashMap;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use serde_json::Value;

pub struct Request {
    pub method: String,
    pub path: String,
    pub query: HashMap<String, String>,
    headers: HashMap<String, String>,
    pub body: Vec<u8>,
}

pub fn fields(encoded: &[u8]) -> HashMap<String, String> {
    form_urlencoded::parse(encoded).into_owned().collect()
}

impl Request {
    fn read(stream: &TcpStream) -> Option<Self> {
        let (mut reader, mut head) = (BufReader::new(stream), String::new());
        while !head.ends_with("\r\n\r\n") {
            reader.read_line(&mut head).ok().filter(|count| *count > 0)?;
        }
        let mut room = [httparse::EMPTY_HEADER; 32];
        let mut parsed = httparse::Request::new(&mut room);
        parsed.parse(head.as_bytes()).ok()?;
        let pairs = parsed
            .headers
            .iter()
            .map(|own| (own.name.to_lowercase(), String::from_utf8_lossy(own.value).into_owned()));
        let headers = HashMap::<_, _>::from_iter(pairs);
        let mut body =
            vec![0; headers.get("content-length").map_or(0, |text| text.parse().unwrap())];
        reader.read_exact(&mut body).ok()?;
        let (path, query) = parsed.path?.split_once('?').unwrap_or((parsed.path?, ""));
        Some(Request {
            method: parsed.method?.into(),
            path: path.into(),
            query: fields(query.as_bytes()),
            headers,
            body,
        })
    }

    pub fn header(&self, name: &str) -> &str {
        self.headers.get(name).map_or("", String::as_str)
    }

    pub fn json(&self) -> Value {
        serde_json::from_slice(&self.body).unwrap_or_default()
    }
}

pub struct Response {
    /// The number, the reason phrase, and any further lines of the head.
    pub head: String,
    pub body: String,
}

impl Response {
    pub fn new(head: impl Into<String>, body: impl ToString) -> Self {
        Response { head: head.into(), body: body.to_string() }
    }
}

/// It listens on loopback until it is dropped.
pub struct Listener {
    pub url: String,
    is_over: Arc<AtomicBool>,
}

impl Listener {
    /// With no response, the connection is closed.
    pub fn start(answer: impl Fn(Request) -> Option<Response> + Send + 'static) -> Self {
        let (socket, is_over) =
            (TcpListener::bind("127.0.0.1:0").unwrap(), Arc::<AtomicBool>::default());
        let own = Listener {
            url: format!("http://{}", socket.local_addr().unwrap()),
            is_over: Arc::clone(&is_over),
        };
        std::thread::spawn(move || {
            for mut stream in socket.incoming().flatten().take_while(|_| !is_over.load(Relaxed)) {
                if let Some(Response { head, body }) = Request::read(&stream).and_then(&answer) {
                    let length = body.len();
                    let _ = stream.write_all(format!("HTTP/1.1 {head}\r\nconnection: close\r\ncontent-length: {length}\r\n\r\n{body}").as_bytes());
                }
            }
        });
        own
    }
}

impl Drop for Listener {
    fn drop(&mut self) {
        self.is_over.store(true, Relaxed);
        let _ = TcpStream::connect(&self.url["http://".len()..]);
    }
}
