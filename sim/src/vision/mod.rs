//! Who can see what: fog of war, cloaks and detection.
//!
//! What a team sees now follows from positions, so it is worked out when asked and costs nothing
//! otherwise. Only what lags behind is state: the cells explored, and the structures last seen.

mod explored;
mod memory;
mod view;

pub use explored::CellSight;
pub(crate) use explored::buried_cells;
pub(crate) use memory::Memory;
pub use memory::Remembered;
pub use view::PlayerView;

use crate::rules::{AttributeId, PlayerId, TagId, TeamId};
use crate::space::{Search, team_bit};
use crate::store::{BitSet, NO_ROW};
use crate::world::Asker;
use crate::{Entity, Fx, Vec2, World, WorldMut};

/// Under fog, no unit sees farther than this many cells.
pub const MAX_SIGHT: Fx = Fx::from_int(64);

/// What vision derives from the state.
#[derive(Default)]
pub(crate) struct Vision {
    /// No unit's sight or detection reaches farther; it may be too large.
    widest_sight: Fx,
    widest_detection: Fx,
    /// By team and cell: one more than the radius that has been explored from there.
    explored_from: Vec<Vec<u8>>,
    /// Units that have come to another cell in this tick, or see farther.
    pub explorers: Vec<u32>,
    /// Active units that are remembered once seen.
    landmarks: BitSet,
}

impl Vision {
    pub fn clear(&mut self) {
        (self.widest_sight, self.widest_detection) = (Fx::ZERO, Fx::ZERO);
        self.explored_from.clear();
        self.explorers.clear();
        self.landmarks.clear();
    }
}

impl World {
    /// Whether a player's team sees a unit now. It always sees its own.
    pub fn sees(&self, player: PlayerId, entity: Entity) -> bool {
        let asker = self.asker_for(Some(player));
        let is_own = || self.player_of(entity).and_then(|owner| self.team_of(owner)) == asker.team;
        asker.team.is_some()
            && if self.is_active(entity) {
                self.is_seen(asker, entity.index)
            } else {
                self.is_alive(entity) && is_own()
            }
    }

    /// Whether a player's team sees a point on the ground now.
    pub fn sees_point(&self, player: PlayerId, point: Vec2) -> bool {
        self.team_of(player).is_some_and(|team| self.is_in_sight(team, NO_ROW, point, false))
    }

    /// Whether the asker's team sees an active entity. A unit of no team sees all that is not cloaked.
    #[inline]
    pub(crate) fn is_seen(&self, asker: Asker, index: u32) -> bool {
        let known = &self.rules.compiled.known;
        let is_cloaked = self.has_known_tag(index, known.cloaked);
        if !is_cloaked && !self.rules.setup().fog {
            return true;
        }
        let Some(team) = asker.team else { return !is_cloaked };
        if self.team_of(self.entity_row(index).player) == Some(team) {
            return true;
        }
        let (point, widest) =
            (self.state.positions.get(index), self.derived.vision.widest_detection);
        let detects = |viewer| self.reaches(viewer, known.detection_range, point);
        !self.is_commander(index)
            && self.is_in_sight(team, asker.index, point, self.has_known_tag(index, known.flying))
            && (!is_cloaked || self.anyone_of(team, point, widest, &detects))
    }

    /// Whether nothing on the ground comes between a unit and another.
    #[inline]
    pub(crate) fn has_clear_view(&self, viewer: u32, from: Vec2, index: u32) -> bool {
        let (map, flying) = (&self.rules.setup().map, self.rules.compiled.known.flying);
        map.is_open()
            || self.has_known_tag(index, flying)
            || viewer != NO_ROW && self.has_known_tag(viewer, flying)
            || map.has_line_of_sight(from, self.state.positions.get(index))
    }

    /// `likely` is tried first: whoever asks usually sees for itself.
    #[inline]
    fn is_in_sight(&self, team: TeamId, likely: u32, point: Vec2, is_aloft: bool) -> bool {
        let (setup, known) = (self.rules.setup(), &self.rules.compiled.known);
        let sees = |viewer| {
            self.reaches(viewer, known.sight_range, point)
                && (is_aloft
                    || setup.map.has_line_of_sight(self.state.positions.get(viewer), point)
                    || self.has_known_tag(viewer, known.flying))
        };
        !setup.fog
            || likely != NO_ROW && self.is_on_map(self.handle(likely)) && sees(likely)
            || self.anyone_of(team, point, self.derived.vision.widest_sight, &sees)
    }

    fn anyone_of(&self, team: TeamId, centre: Vec2, range: Fx, test: &dyn Fn(u32) -> bool) -> bool {
        let teams = team_bit(Some(team));
        let search = Search { centre, range, teams, likely: None, positions: self.positions() };
        range > Fx::ZERO && self.derived.space.any(&search, test)
    }

    #[inline]
    fn reaches(&self, viewer: u32, range: Option<AttributeId>, point: Vec2) -> bool {
        let range = range.map_or(Fx::ZERO, |id| self.current_as_seen(viewer, id));
        range > Fx::ZERO
            && (point - self.state.positions.get(viewer)).is_within(range.min(MAX_SIGHT))
    }

    #[inline]
    pub(crate) fn has_known_tag(&self, index: u32, tag: Option<TagId>) -> bool {
        tag.is_some_and(|tag| self.holds_as_seen(index, tag))
    }

    #[inline]
    fn is_landmark(&self, index: u32) -> bool {
        let innate = &self.rules.controller(self.entity_row(index).controller).living_tags;
        let tag = self.rules.compiled.known.remembered.filter(|_| !self.is_commander(index));
        tag.is_some_and(|tag| innate[usize::from(tag.0) / 64] >> (tag.0 % 64) & 1 != 0)
    }

    fn range_of(&self, index: u32, range: Option<AttributeId>) -> Fx {
        range.map_or(Fx::ZERO, |id| self.current(index, id).clamp(Fx::ZERO, MAX_SIGHT))
    }
}

impl WorldMut<'_> {
    /// Takes note of a unit that has come onto the map, has jumped, or sees farther than it did.
    #[inline]
    pub(crate) fn note_viewer(&mut self, index: u32) {
        let known = &self.rules.compiled.known;
        let detection = self.range_of(index, known.detection_range);
        self.derived.vision.widest_detection = self.derived.vision.widest_detection.max(detection);
        if self.rules.setup().fog {
            let sight = self.range_of(index, known.sight_range);
            let is_landmark = self.is_landmark(index);
            let vision = &mut self.derived.vision;
            vision.widest_sight = vision.widest_sight.max(sight);
            vision.explorers.push(index);
            if is_landmark {
                vision.landmarks.insert(index);
            }
        }
    }

    #[inline]
    pub(crate) fn update_vision(&mut self) {
        if self.rules.setup().fog {
            self.explore();
            self.update_memories();
        }
    }
}
