//! All that a guest needs to join, in one word.

use std::fmt;
use std::str::FromStr;

use super::Fingerprint;
use crate::Secret;

const SCHEME: &str = "tercio://";

/// `tercio://ADDRESS/FINGERPRINT/SECRET`. Whoever has it can take its seat.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Ticket {
    /// The host's name or IP address, and its port.
    pub address: String,
    /// Of the only key that the guest will accept from there.
    pub fingerprint: Fingerprint,
    /// Admits to one seat.
    pub secret: Secret,
}

/// Text that is not a ticket.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "not a whole ticket, which is {SCHEME}HOST:PORT/ and then 64 and 32 hex digits with a / between"
)]
pub struct ParseTicketError;

impl fmt::Display for Ticket {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (fingerprint, secret) = (hex::encode(self.fingerprint.0), hex::encode(self.secret.0));
        write!(f, "{SCHEME}{}/{fingerprint}/{secret}", self.address)
    }
}

impl FromStr for Ticket {
    type Err = ParseTicketError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let text = text.trim().strip_prefix(SCHEME).ok_or(ParseTicketError)?;
        let parts: Vec<_> = text.split('/').collect();
        let [address, fingerprint, secret] = parts[..] else { return Err(ParseTicketError) };
        Ok(Self {
            address: address.to_owned(),
            fingerprint: Fingerprint(digits(fingerprint)?),
            secret: Secret(digits(secret)?),
        })
    }
}

fn digits<const BYTES: usize>(text: &str) -> Result<[u8; BYTES], ParseTicketError> {
    let mut bytes = [0; BYTES];
    hex::decode_to_slice(text, &mut bytes).map_or(Err(ParseTicketError), |()| Ok(bytes))
}
