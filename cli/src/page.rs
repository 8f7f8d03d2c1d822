//! What the commands that open the page share.

use std::fmt;

use serde::Serialize;
use tercio_viewer::{Failure, Viewer};

use crate::output::{self, Output};

#[derive(clap::Args)]
pub struct PageOptions {
    /// Only print the page's address, and start no browser
    #[arg(long)]
    no_open: bool,
    /// Serve the page on this port of 127.0.0.1 [default: any free one]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
}

/// Where the page is.
#[derive(Serialize)]
pub struct Address {
    address: String,
}

impl PageOptions {
    /// Starts the server, and then the browser unless it is not wanted.
    pub fn serve(&self) -> Result<(Viewer, Address), Failure> {
        let viewer = self.bind()?;
        let address = self.open(&viewer);
        Ok((viewer, address))
    }

    pub fn bind(&self) -> Result<Viewer, String> {
        let port = self.port.unwrap_or(0);
        Viewer::bind(port)
            .map_err(|error| format!("cannot serve the page on 127.0.0.1:{port}: {error}"))
    }

    pub fn open(&self, viewer: &Viewer) -> Address {
        if !self.no_open
            && let Err(error) = open::that_detached(viewer.one_time_address())
        {
            output::note(&format!(
                "note: no browser could be started ({error}); open the address yourself"
            ));
        }
        Address { address: viewer.address() }
    }
}

impl Address {
    /// With `--json`, standard output is kept for the one object that the match ends with.
    pub fn announce(&self, output: &Output) -> std::io::Result<()> {
        if output.json {
            output::note(self);
            return Ok(());
        }
        output.print(self)
    }
}

impl fmt::Display for Address {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.address)
    }
}
