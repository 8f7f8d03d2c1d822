//! A bound on a rate, which lets a burst through.

use std::time::Duration;

/// Spending takes time, at so much an item, and may run `burst` ahead of the clock.
pub struct Allowance {
    each: Duration,
    burst: Duration,
    paid_until: Duration,
}

impl Allowance {
    pub fn new(each: Duration, burst: Duration) -> Self {
        Self { each, burst, paid_until: Duration::ZERO }
    }

    /// When spending is next allowed.
    pub fn due(&self) -> Duration {
        self.paid_until.saturating_sub(self.burst)
    }

    /// Spends any amount, unless earlier spending has used up the burst.
    pub fn spend(&mut self, now: Duration, items: usize) -> bool {
        let is_allowed = self.due() <= now;
        if is_allowed {
            self.paid_until = self.paid_until.max(now) + self.each * items as u32;
        }
        is_allowed
    }
}
