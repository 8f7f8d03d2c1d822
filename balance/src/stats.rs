//! Means and their confidence intervals.
//!
//! A sample is all the games of one seed: two games of a pair are not independent of each other.

use statrs::distribution::{ContinuousCDF, Normal, StudentsT};

/// The precision of the mixture behind [`Looks::Any`]. It makes that interval tightest, next to a
/// fixed one, at about a hundred samples.
const MIXTURE_PRECISION: f64 = 12.0;

/// The running mean and spread of some samples, in constant memory.
#[derive(Clone, Copy, Debug, Default)]
pub struct Moments {
    samples: f64,
    weight: f64,
    mean: f64,
    /// The weighted sum of squared distances from the mean.
    spread: f64,
}

/// How often an interval is looked at.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Looks {
    /// Once, after a number of samples that was fixed beforehand.
    Once,
    /// After every sample. Such intervals are wider, and all of them together hold the truth with
    /// the stated confidence, so stopping when one looks good proves as much.
    Any,
}

/// How intervals are drawn.
#[derive(Clone, Copy, Debug)]
pub struct Method {
    /// The chance that an interval holds the truth, such as 0.95.
    pub confidence: f64,
    /// How often it is looked at.
    pub looks: Looks,
}

impl Moments {
    /// Adds the mean of one seed's games, weighted by how many they are.
    #[inline]
    pub fn add(&mut self, value: f64, weight: f64) {
        self.samples += 1.0;
        self.weight += weight;
        let distance = value - self.mean;
        self.mean += distance * (weight / self.weight);
        self.spread += weight * distance * (value - self.mean);
    }

    /// The mean; 0 with no samples.
    pub fn mean(&self) -> f64 {
        self.mean
    }

    /// Of the samples themselves, with no correction for their number.
    fn variance(&self) -> f64 {
        (self.spread / self.weight).max(0.0)
    }
}

impl Method {
    /// The interval for a mean, given the least and the most that a sample can be, if they are
    /// known. There is none with too few samples.
    pub fn interval(self, moments: &Moments, limits: Option<[f64; 2]>) -> Option<[f64; 2]> {
        match limits {
            Some(limits) => (moments.samples > 0.0).then(|| self.within(moments, limits)),
            None => self.radius(moments).map(|by| [moments.mean - by, moments.mean + by]),
        }
    }

    /// Agresti and Coull's interval, for samples that can also lie between the limits. Imagined
    /// samples at both limits keep it honest where the real ones all agree.
    fn within(self, moments: &Moments, [least, most]: [f64; 2]) -> [f64; 2] {
        let (count, error) = (moments.samples, 1.0 - self.confidence);
        let z_squared = match self.looks {
            Looks::Once => Normal::standard().inverse_cdf(1.0 - error / 2.0).powi(2),
            // Robbins's normal mixture.
            Looks::Any => {
                let total = count + MIXTURE_PRECISION;
                total / count * (total / (MIXTURE_PRECISION * error * error)).ln()
            }
        };
        let padded = count + z_squared;
        let centre = (count * moments.mean + z_squared * (least + most) / 2.0) / padded;
        let real = count * (moments.variance() + (moments.mean - centre).powi(2));
        let imagined = z_squared / 2.0 * ((least - centre).powi(2) + (most - centre).powi(2));
        let radius = (z_squared * (real + imagined)).sqrt() / padded;
        [(centre - radius).clamp(least, moments.mean.max(least)), (centre + radius).min(most)]
    }

    /// Student's interval, or Lai's confidence sequence, which is its counterpart for any looks.
    fn radius(self, moments: &Moments) -> Option<f64> {
        let (count, error) = (moments.samples, 1.0 - self.confidence);
        match self.looks {
            Looks::Once => {
                let t = StudentsT::new(0.0, 1.0, count - 1.0).ok()?.inverse_cdf(1.0 - error / 2.0);
                Some(t * (moments.variance() / (count - 1.0)).sqrt())
            }
            Looks::Any => {
                let total = count + MIXTURE_PRECISION;
                let k =
                    -total * ((MIXTURE_PRECISION * error * error / total).ln() / count).exp_m1();
                (k < count).then(|| (moments.variance() * k / (count - k)).sqrt())
            }
        }
    }
}

/// To the nearest millionth, which also hides how platforms differ in their logarithms.
pub(crate) fn rounded(value: f64) -> f64 {
    (value * 1e6).round() / 1e6 + 0.0
}
