//! An HTTP proxy on loopback whose handling of each request a test decides.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::Arc;

pub struct Request {
    pub method: String,
    pub target: String,
    headers: Vec<String>,
    pub body: Vec<u8>,
    server: String,
}

pub struct Response {
    pub status: u16,
    pub headers: &'static str,
    pub body: String,
}

/// Listens in front of `server` and returns its own URL. A handler's `None` hangs up.
pub fn start(
    server: &str,
    handler: impl Fn(Request) -> Option<Response> + Send + Sync + 'static,
) -> String {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let url = format!("http://{}", listener.local_addr().unwrap());
    let (server, handler) = (server.trim_start_matches("http://").to_owned(), Arc::new(handler));
    std::thread::spawn(move || {
        for mut stream in listener.incoming().flatten() {
            let (server, handler) = (server.clone(), Arc::clone(&handler));
            std::thread::spawn(move || {
                let Response { status, headers, body } = handler(Request::read(&stream, server)?)?;
                let length = body.len();
                write!(stream, "HTTP/1.1 {status} X\r\n{headers}Connection: close\r\nContent-Length: {length}\r\n\r\n{body}").ok()
            });
        }
    });
    url
}

/// Serves `server` below `prefix`, and nothing elsewhere. Returns its own URL.
pub fn with_prefix(server: &str, prefix: &'static str) -> String {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let url = format!("http://{}", listener.local_addr().unwrap());
    let server = server.trim_start_matches("http://").to_owned();
    std::thread::spawn(move || {
        for mut stream in listener.incoming().flatten() {
            let Some(mut request) = Request::read(&stream, server.clone()) else { continue };
            request.target = request.target.strip_prefix(prefix).unwrap_or("/elsewhere").into();
            _ = std::io::copy(&mut request.send_on(), &mut stream);
        }
    });
    url
}

impl Request {
    fn read(stream: &TcpStream, server: String) -> Option<Self> {
        let mut reader = BufReader::new(stream);
        let mut headers: Vec<_> = (&mut reader)
            .lines()
            .map_while(Result::ok)
            .take_while(|line| !line.is_empty())
            .collect();
        let first = headers.drain(..1.min(headers.len())).next()?;
        let mut words = first.split(' ').map(str::to_owned);
        let mut request = Self {
            method: words.next()?,
            target: words.next()?,
            headers,
            body: Vec::new(),
            server,
        };
        request.body =
            vec![0; request.header("content-length").map_or(0, |length| length.parse().unwrap())];
        reader.read_exact(&mut request.body).ok()?;
        Some(request)
    }

    pub fn header(&self, name: &str) -> Option<&str> {
        self.headers.iter().find_map(|line| line.strip_prefix(name)?.strip_prefix(": "))
    }

    fn send_on(&self) -> TcpStream {
        let mut stream = TcpStream::connect(&self.server).unwrap();
        let head = format!(
            "{} {} HTTP/1.1\r\n{}\r\nconnection: close\r\n\r\n",
            self.method,
            self.target,
            self.headers.join("\r\n")
        );
        stream.write_all(&[head.as_bytes(), &self.body].concat()).unwrap();
        stream
    }

    pub fn forward(&self) -> Response {
        let answer = std::io::read_to_string(self.send_on()).unwrap();
        let (head, body) = answer.split_once("\r\n\r\n").unwrap();
        Response { status: head[9..12].parse().unwrap(), headers: "", body: body.to_owned() }
    }
}
