//! Says when the next tick is due.

use std::time::{Duration, Instant};

const SPEEDS: std::ops::RangeInclusive<f32> = 0.05..=64.0;
/// Time lost beyond this is not made up for.
const MOST_LAG: Duration = Duration::from_millis(250);

pub struct Clock {
    tick_rate: u32,
    speed: f32,
    /// `None` while paused.
    due: Option<Instant>,
}

impl Clock {
    pub fn paused(tick_rate: u32) -> Self {
        Self { tick_rate, speed: 1.0, due: None }
    }

    pub fn is_playing(&self) -> bool {
        self.due.is_some()
    }

    pub fn set_playing(&mut self, is_playing: bool) {
        self.due = is_playing.then(|| self.due.unwrap_or_else(Instant::now));
    }

    pub fn speed(&self) -> f32 {
        self.speed
    }

    pub fn set_speed(&mut self, speed: f32) {
        self.speed = speed.clamp(*SPEEDS.start(), *SPEEDS.end());
        self.due = self.due.map(|due| due.min(Instant::now() + self.period()));
    }

    pub fn time_left(&self) -> Option<Duration> {
        self.due.map(|due| due.saturating_duration_since(Instant::now()))
    }

    /// Whether a tick is due, which then counts as played.
    pub fn take_tick(&mut self) -> bool {
        let now = Instant::now();
        let Some(due) = self.due.filter(|&due| due <= now) else { return false };
        self.due = Some(if now - due > MOST_LAG { now } else { due } + self.period());
        true
    }

    fn period(&self) -> Duration {
        Duration::from_secs(1).div_f32(self.tick_rate as f32 * self.speed)
    }
}
