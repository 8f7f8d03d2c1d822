//! What each input modifier does to a value.

use super::Shaping;
use crate::view::float;

impl Shaping {
    /// Shapes a value. [`Self::Custom`] leaves it to [`Controls`](super::Controls), and changes nothing.
    pub fn apply(&self, value: [f32; 3]) -> [f32; 3] {
        let length = value.iter().map(|axis| axis * axis).sum::<f32>().sqrt();
        let with_length =
            |new: f32| if length > 0.0 { value.map(|axis| axis / length * new) } else { value };
        let by_size = |shape: &dyn Fn(f32) -> f32| {
            value.map(|axis| if axis == 0.0 { 0.0 } else { shape(axis.abs()) * axis.signum() })
        };
        match *self {
            Self::DeadZone { inner, outer, radial } => {
                let stretch = |size| sample(&[(float(inner), 0.0), (float(outer), 1.0)], size);
                if radial { with_length(stretch(length)) } else { by_size(&stretch) }
            }
            Self::Scale(factors) => [0, 1, 2].map(|axis| value[axis] * float(factors[axis])),
            Self::Power(exponent) => by_size(&|size| size.powf(float(exponent))),
            Self::SCurve => by_size(&|size| size.min(1.0).powi(2) * (3.0 - 2.0 * size.min(1.0))),
            Self::Curve(ref points) => {
                let mut points: Vec<_> =
                    points.iter().map(|&(x, y)| (float(x), float(y))).collect();
                points.sort_by(|a, b| a.0.total_cmp(&b.0));
                by_size(&|size| sample(&points, size))
            }
            Self::Swizzle(order) => order.map(|axis| value[axis]),
            Self::MaxLength(most) => with_length(length.min(float(most))),
            Self::Normalize(length) => with_length(float(length)),
            Self::Threshold(least) => by_size(&|size| f32::from(size >= float(least))),
            Self::Clamp(min, max) => value.map(|axis| axis.min(float(max)).max(float(min))),
            Self::Custom(_) => value,
        }
    }
}

/// Straight lines between the points, and flat beyond the ends.
fn sample(points: &[(f32, f32)], x: f32) -> f32 {
    let (below, above) = points.split_at(points.partition_point(|point| point.0 < x));
    match (below.last(), above.first()) {
        (Some(from), Some(to)) => from.1 + (to.1 - from.1) * (x - from.0) / (to.0 - from.0),
        (Some(end), None) | (None, Some(end)) => end.1,
        (None, None) => x,
    }
}
