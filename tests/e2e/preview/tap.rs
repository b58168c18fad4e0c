//! Stands between one `kloud` and the sandbox's AWS, to see each of its calls and to answer some itself.

use std::{
    collections::BTreeMap,
    io::{self, BufRead, BufReader, Read, Write},
    net::{TcpListener, TcpStream},
    process::Command,
    sync::{Arc, Mutex},
    thread,
};

use crate::harness::Test;

#[derive(Clone, Default)]
pub struct Tap {
    counts: Arc<Mutex<BTreeMap<String, usize>>>,
    /// An action, and the whole reply to it.
    canned: Option<(String, String)>,
}

impl Tap {
    pub fn answering(action: &str, status: u16, body: &str) -> Self {
        let reply = format!("HTTP/1.1 {status} Canned\r\ncontent-length: {}\r\n\r\n{body}", body.len());
        Self { canned: Some((action.into(), reply)), ..Self::default() }
    }

    /// `kloud`, with each of its AWS endpoints behind the tap.
    pub fn around(&self, t: &Test) -> Command {
        let mut command = t.command("kloud");
        for (name, url) in t.env().iter().filter(|(name, _)| name.starts_with("AWS_ENDPOINT_URL")) {
            let listener = TcpListener::bind("127.0.0.1:0").unwrap();
            command.env(name, format!("http://{}", listener.local_addr().unwrap()));
            let (tap, address) = (self.clone(), url.trim_start_matches("http://").to_owned());
            thread::spawn(move || {
                for client in listener.incoming().flatten() {
                    let (tap, address) = (tap.clone(), address.clone());
                    thread::spawn(move || tap.relay(client, &address));
                }
            });
        }
        command
    }

    /// By action, since the last time.
    pub fn take(&self) -> BTreeMap<String, usize> {
        std::mem::take(&mut self.counts.lock().unwrap())
    }

    fn relay(&self, mut client: TcpStream, address: &str) -> io::Result<()> {
        let mut server = TcpStream::connect(address)?;
        let (mut replies, mut back) = (server.try_clone()?, client.try_clone()?);
        thread::spawn(move || io::copy(&mut replies, &mut back).and_then(|_| back.shutdown(std::net::Shutdown::Both)));
        let mut requests = BufReader::new(client.try_clone()?);
        loop {
            let mut head = String::new();
            while !head.ends_with("\r\n\r\n") {
                if requests.read_line(&mut head)? == 0 {
                    return server.shutdown(std::net::Shutdown::Both);
                }
            }
            let header = |name: &str| head.lines().find_map(|line| line.strip_prefix(name));
            let mut body = vec![0; header("content-length: ").map_or(0, |length| length.parse().unwrap())];
            requests.read_exact(&mut body)?;
            let form = String::from_utf8_lossy(&body);
            let named = header("x-amz-target: ").and_then(|target| target.rsplit('.').next());
            let action = named.or(form.split('&').find_map(|pair| pair.strip_prefix("Action=")));
            // EKS has only the method.
            let action = action.or(head.split(' ').next()).unwrap();
            *self.counts.lock().unwrap().entry(action.into()).or_default() += 1;
            match &self.canned {
                Some((canned, reply)) if canned == action => client.write_all(reply.as_bytes())?,
                _ => server.write_all(&[head.as_bytes(), &body].concat())?,
            }
        }
    }
}
