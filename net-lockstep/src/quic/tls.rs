//! The host's identity: a new key for each match, which its tickets pin.
//!
//! The certificate is the bare public key (RFC 7250). No authority or name has a say.

use std::sync::Arc;

use quinn_proto::crypto::rustls::{QuicClientConfig, QuicServerConfig};
use ring::rand::SystemRandom;
use ring::signature::Ed25519KeyPair;
use rustls::client::danger::{HandshakeSignatureValid, ServerCertVerified, ServerCertVerifier};
use rustls::crypto::ring::sign;
use rustls::crypto::{CryptoProvider, verify_tls13_signature_with_raw_key};
use rustls::pki_types::{CertificateDer, ServerName, UnixTime};
use rustls::server::AlwaysResolvesServerRawPublicKeys;
use rustls::sign::CertifiedKey;
use rustls::version::TLS13;
use rustls::{ClientConfig, DigitallySignedStruct, Error, ServerConfig, SignatureScheme};

const PROTOCOL: &[u8] = b"tercio";
const SUPPORTED: &str = "ring has TLS 1.3, Ed25519 and QUIC's cipher";

/// The blake3 hash of a host's certificate.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fingerprint(pub [u8; 32]);

pub fn server() -> (QuicServerConfig, Fingerprint) {
    let pair =
        Ed25519KeyPair::generate_pkcs8(&SystemRandom::new()).expect("the system has randomness");
    let key = sign::any_eddsa_type(&pair.as_ref().into()).expect(SUPPORTED);
    let certificate = CertificateDer::from(key.public_key().expect(SUPPORTED).to_vec());
    let fingerprint = Fingerprint(blake3::hash(&certificate).into());
    let resolver =
        AlwaysResolvesServerRawPublicKeys::new(CertifiedKey::new(vec![certificate], key).into());
    let mut config = ServerConfig::builder_with_provider(provider().into())
        .with_protocol_versions(&[&TLS13])
        .expect(SUPPORTED)
        .with_no_client_auth()
        .with_cert_resolver(Arc::new(resolver));
    (config.alpn_protocols, config.send_tls13_tickets) = (vec![PROTOCOL.into()], 0);
    (config.try_into().expect(SUPPORTED), fingerprint)
}

pub fn client(fingerprint: Fingerprint) -> QuicClientConfig {
    let mut config = ClientConfig::builder_with_provider(provider().into())
        .with_protocol_versions(&[&TLS13])
        .expect(SUPPORTED)
        .dangerous()
        .with_custom_certificate_verifier(Arc::new(Pinned(fingerprint)))
        .with_no_client_auth();
    config.alpn_protocols = vec![PROTOCOL.into()];
    config.try_into().expect(SUPPORTED)
}

#[allow(deprecated, reason = "it lacks post-quantum exchange, and a match keeps no lasting secret")]
fn provider() -> CryptoProvider {
    rustls::crypto::ring::default_provider()
}

#[derive(Debug)]
struct Pinned(Fingerprint);

impl ServerCertVerifier for Pinned {
    fn verify_server_cert(
        &self,
        certificate: &CertificateDer<'_>,
        _: &[CertificateDer<'_>],
        _: &ServerName<'_>,
        _: &[u8],
        _: UnixTime,
    ) -> Result<ServerCertVerified, Error> {
        if blake3::hash(certificate) == self.0.0 {
            Ok(ServerCertVerified::assertion())
        } else {
            Err(Error::General("the host there is not the one that wrote the ticket".into()))
        }
    }

    fn verify_tls12_signature(
        &self,
        _: &[u8],
        _: &CertificateDer<'_>,
        _: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, Error> {
        Err(Error::General("QUIC has no TLS 1.2".into()))
    }

    fn verify_tls13_signature(
        &self,
        message: &[u8],
        certificate: &CertificateDer<'_>,
        signature: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, Error> {
        let algorithms = provider().signature_verification_algorithms;
        verify_tls13_signature_with_raw_key(
            message,
            &certificate.as_ref().into(),
            signature,
            &algorithms,
        )
    }

    fn supported_verify_schemes(&self) -> Vec<SignatureScheme> {
        vec![SignatureScheme::ED25519]
    }

    fn requires_raw_public_keys(&self) -> bool {
        true
    }
}
