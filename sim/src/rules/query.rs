//! Which entities a task, an area or a region picks out.

use super::{Cond, Num, Place, TagId};

/// A set of the ways in which one entity can stand to another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Relations(pub(crate) u8);

impl Relations {
    /// The entity itself.
    pub const ITSELF: Self = Self(1);
    /// Another entity of the same team.
    pub const ALLIED: Self = Self(2);
    /// An entity of another team.
    pub const HOSTILE: Self = Self(4);
    /// Another entity, where either has no player.
    pub const NEUTRAL: Self = Self(8);
    /// Anyone.
    pub const ANY: Self = Self(15);
    /// Anyone else.
    pub const OTHERS: Self = Self::ANY.without(Self::ITSELF);

    /// Those in either set.
    pub const fn with(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    /// Those in this set alone.
    pub const fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    /// Whether the sets share a relation.
    pub const fn overlaps(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }
}

/// A test of an entity's tags, by hierarchy, and of how it stands to whoever asks.
#[derive(Clone, Debug, PartialEq)]
pub struct Filter {
    /// It has all of these.
    pub require: Vec<TagId>,
    /// It has none of these.
    pub exclude: Vec<TagId>,
    /// It stands in one of these.
    pub relations: Relations,
}

impl Filter {
    /// Tests the relation alone.
    pub const fn of(relations: Relations) -> Self {
        Self { require: Vec::new(), exclude: Vec::new(), relations }
    }
}

/// Lets anyone pass.
impl Default for Filter {
    fn default() -> Self {
        Self::of(Relations::ANY)
    }
}

/// An area around a centre. It holds an entity whose own centre is inside or on the edge.
/// `N` and `P` are numbers and points: expressions as authored, values once evaluated.
#[derive(Clone, Debug, PartialEq)]
pub enum Shape<N, P> {
    /// Everything within a radius.
    Circle(N),
    /// A slice of a circle.
    Cone {
        /// Its length.
        radius: N,
        /// From its axis to its side.
        half_angle_degrees: N,
        /// A point on its axis.
        toward: P,
    },
    /// A rectangle.
    Box {
        /// From the centre to the sides, before it is turned.
        half_extents: P,
        /// How far it is turned, from the x axis toward the y axis.
        degrees: N,
    },
    /// Everything within a radius of the line from the centre to a point.
    Capsule {
        /// The line's other end.
        to: P,
        /// Half its width.
        radius: N,
    },
}

/// A search for entities. Results come nearest first.
#[derive(Clone, Debug)]
pub struct Query {
    /// The centre.
    pub around: Place,
    /// The area.
    pub shape: Shape<Num, Place>,
    /// Who counts, as seen by the source.
    pub filter: Filter,
    /// Must hold of [`Who::Candidate`](super::Who::Candidate).
    pub condition: Option<Cond>,
    /// Whether a wall between the centre and an entity hides it.
    pub line_of_sight: bool,
    /// Keeps only the nearest so many.
    pub max_results: Option<u32>,
}
