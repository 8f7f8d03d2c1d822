//! QUIC, set up for a steady trickle of small datagrams with the odd transfer.

use std::any::Any;
use std::sync::Arc;
use std::time::{Duration, Instant};

use quinn_proto::congestion::{Controller, ControllerFactory, CubicConfig};
use quinn_proto::{AckFrequencyConfig, EndpointConfig, RandomConnectionIdGenerator};
use quinn_proto::{RttEstimator, TransportConfig};

/// Cubic takes any loss for congestion, and on a lossy radio link would shrink the window until
/// ticks queue behind it. A match's own traffic is a tenth of this in a round trip.
const MIN_WINDOW_BYTES: u64 = 16 << 10;
const DATAGRAM_BUFFER_BYTES: usize = 128 << 10;

/// Every packet carries its receiver's connection id. A guest has one connection, and needs none.
pub fn endpoint(id_bytes: usize) -> Arc<EndpointConfig> {
    let mut config = EndpointConfig::default();
    config.cid_generator(move || Box::new(RandomConnectionIdGenerator::new(id_bytes)));
    Arc::new(config)
}

pub fn transport() -> Arc<TransportConfig> {
    // Acknowledgements ride on the next datagram, and get no packets of their own.
    let mut acknowledgements = AckFrequencyConfig::default();
    acknowledgements
        .ack_eliciting_threshold(8u8.into())
        .reordering_threshold(0u8.into())
        .max_ack_delay(Some(Duration::from_millis(100)));
    let mut config = TransportConfig::default();
    config
        .ack_frequency_config(Some(acknowledgements))
        .congestion_controller_factory(Arc::new(FlooredCubic))
        .initial_rtt(Duration::from_millis(100))
        .max_concurrent_bidi_streams(1u8.into())
        .max_concurrent_uni_streams(0u8.into())
        .datagram_receive_buffer_size(Some(DATAGRAM_BUFFER_BYTES))
        .datagram_send_buffer_size(DATAGRAM_BUFFER_BYTES)
        .mtu_discovery_config(None)
        // The protocol above times its peers out, with a reason.
        .max_idle_timeout(None);
    Arc::new(config)
}

struct FlooredCubic;

struct Floored(Box<dyn Controller>);

impl ControllerFactory for FlooredCubic {
    fn build(self: Arc<Self>, now: Instant, mtu: u16) -> Box<dyn Controller> {
        let mut cubic = CubicConfig::default();
        cubic.initial_window(2 * MIN_WINDOW_BYTES);
        Box::new(Floored(Arc::new(cubic).build(now, mtu)))
    }
}

impl Controller for Floored {
    fn on_ack(
        &mut self,
        now: Instant,
        sent: Instant,
        bytes: u64,
        is_idle: bool,
        rtt: &RttEstimator,
    ) {
        self.0.on_ack(now, sent, bytes, is_idle, rtt);
    }

    fn on_congestion_event(&mut self, now: Instant, sent: Instant, is_lasting: bool, lost: u64) {
        self.0.on_congestion_event(now, sent, is_lasting, lost);
    }

    fn on_mtu_update(&mut self, mtu: u16) {
        self.0.on_mtu_update(mtu);
    }

    fn window(&self) -> u64 {
        self.0.window().max(MIN_WINDOW_BYTES)
    }

    fn clone_box(&self) -> Box<dyn Controller> {
        Box::new(Self(self.0.clone_box()))
    }

    fn initial_window(&self) -> u64 {
        self.0.initial_window()
    }

    fn into_any(self: Box<Self>) -> Box<dyn Any> {
        self
    }
}
