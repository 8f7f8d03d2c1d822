//! Finds entities by place, tags and allegiance.
//!
//! Invariant: results are ordered by exact distance, then by tie key, and so never depend on how
//! the spatial index happens to be filled.

use super::{Frame, Scope, World};
use crate::rules::{Cond, Filter, PlayerId, Query, Relations, Shape, TeamId};
use crate::space::{Search, team_bit};
use crate::store::NO_ROW;
use crate::{Entity, Fx, Vec2};

/// Whose side a filter takes.
#[derive(Clone, Copy)]
pub(crate) struct Asker {
    /// `NO_ROW` if it is no entity.
    pub index: u32,
    pub team: Option<TeamId>,
}

/// A query with its expressions evaluated.
pub(crate) struct Area<'a> {
    pub centre: Vec2,
    pub shape: Shape<Fx, Vec2>,
    pub filter: &'a Filter,
    pub line_of_sight: bool,
    pub asker: Asker,
    /// Whether only what the asker's team sees counts: true of aiming, not of blasts.
    pub must_be_seen: bool,
    pub condition: Option<(&'a Frame<'a>, &'a Cond)>,
    /// Whom a search for the nearest will probably find.
    pub likely: Entity,
}

impl<'a> Area<'a> {
    #[inline]
    pub fn new(centre: Vec2, shape: Shape<Fx, Vec2>, filter: &'a Filter, asker: Asker) -> Self {
        Self {
            centre,
            shape,
            filter,
            line_of_sight: false,
            asker,
            must_be_seen: false,
            condition: None,
            likely: Entity::NONE,
        }
    }
}

impl World {
    /// The units in an area that pass a filter as `asker` sees them, nearest first.
    pub fn find_units(
        &self,
        asker: Entity,
        centre: Vec2,
        shape: &Shape<Fx, Vec2>,
        filter: &Filter,
    ) -> Vec<Entity> {
        let (shape, asker) = (shape.clone(), self.asker(asker));
        self.all_in(&Area::new(centre, shape, filter, asker), None)
    }

    /// The nearest unit within `range` that passes a filter as `asker` sees it.
    pub fn find_nearest(
        &self,
        asker: Entity,
        centre: Vec2,
        range: Fx,
        filter: &Filter,
    ) -> Option<Entity> {
        let (shape, asker) = (Shape::Circle(range), self.asker(asker));
        self.nearest_in(&Area::new(centre, shape, filter, asker))
    }

    /// Whether both are active, and their edges at most `range` apart. A building's edge is that
    /// of its footprint.
    #[inline]
    pub fn are_in_range(&self, a: Entity, b: Entity, range: Fx) -> bool {
        if !(self.is_on_map(a) && self.is_on_map(b)) {
            return false;
        }
        if self.rules.has_footprint(self.entity_row(a.index).controller)
            | self.rules.has_footprint(self.entity_row(b.index).controller)
        {
            return self.gap_between_boxes(a.index, b.index).is_within(range);
        }
        // Positions are on the map, so their difference cannot overflow.
        let (from, to) = (self.state.positions.get(a.index), self.state.positions.get(b.index));
        let axis = |from: Fx, to: Fx| Fx::from_bits(to.to_bits() - from.to_bits());
        let between = Vec2 { x: axis(from.x, to.x), y: axis(from.y, to.y) };
        between.is_within(range + self.radius_as_seen(a.index) + self.radius_as_seen(b.index))
    }

    #[inline]
    pub(crate) fn asker(&self, entity: Entity) -> Asker {
        match self.row_of(entity) {
            Some(row) => Asker { index: entity.index, team: self.team_of(row.player) },
            None => self.asker_for(None),
        }
    }

    pub(crate) fn asker_for(&self, player: Option<PlayerId>) -> Asker {
        Asker { index: NO_ROW, team: player.and_then(|player| self.team_of(player)) }
    }

    #[inline]
    pub(crate) fn relation_to(&self, asker: Asker, index: u32) -> Relations {
        match (asker.team, self.team_of(self.entity_row(index).player)) {
            _ if asker.index == index => Relations::ITSELF,
            (Some(ours), Some(theirs)) if ours == theirs => Relations::ALLIED,
            (Some(_), Some(_)) => Relations::HOSTILE,
            _ => Relations::NEUTRAL,
        }
    }

    #[inline]
    pub(crate) fn passes(&self, filter: &Filter, asker: Asker, index: u32) -> bool {
        let relation = self.relation_to(asker, index);
        self.rules.compiled.tags.passes(filter, relation, |tag| self.holds_as_seen(index, tag))
    }

    #[inline]
    pub(crate) fn nearest_in(&self, area: &Area) -> Option<Entity> {
        let accepts = |index| self.is_match(area, index);
        let tie_key = |index| self.tie_key(index);
        let nearest = self.derived.space.nearest(&self.search_for(area), &accepts, &tie_key);
        nearest.map(|index| self.handle(index))
    }

    pub(crate) fn all_in(&self, area: &Area, max_results: Option<u32>) -> Vec<Entity> {
        let mut found = Vec::new();
        self.derived.space.within(&self.search_for(area), &mut found);
        found.retain(|&(_, index)| self.is_match(area, index));
        found.sort_unstable_by(|a, b| {
            a.0.cmp(&b.0).then_with(|| self.tie_key(a.1).cmp(&self.tie_key(b.1)))
        });
        found.truncate(max_results.map_or(usize::MAX, |max| max as usize));
        found.into_iter().map(|(_, index)| self.handle(index)).collect()
    }

    /// All of the test but the circle around the shape, which the index has made.
    #[inline]
    fn is_match(&self, area: &Area, index: u32) -> bool {
        let position = self.state.positions.get(index);
        self.passes(area.filter, area.asker, index)
            && area.shape.holds_within_reach(area.centre, position)
            && (!area.line_of_sight || self.has_clear_view(area.asker.index, area.centre, index))
            && (!area.must_be_seen || self.is_seen(area.asker, index))
            // Rolls are not kept: which entities are tried depends on the index.
            && area.condition.is_none_or(|(frame, condition)| self.scope(&Frame { candidate: self.handle(index), ..*frame }).holds(condition))
    }

    #[inline]
    fn search_for(&self, area: &Area) -> Search<'_> {
        let allowed = self.rules.compiled.tags.relations_allowed(area.filter);
        let (own, nobody) = (team_bit(area.asker.team), team_bit(None));
        let if_allowed = |relation, teams: u32| if allowed.overlaps(relation) { teams } else { 0 };
        let teams = if_allowed(Relations::ITSELF.with(Relations::ALLIED), own)
            | match area.asker.team {
                Some(_) => {
                    if_allowed(Relations::HOSTILE, !(own | nobody))
                        | if_allowed(Relations::NEUTRAL, nobody)
                }
                None => if_allowed(Relations::NEUTRAL, u32::MAX),
            };
        Search {
            centre: area.centre,
            range: area.shape.reach(area.centre),
            teams,
            likely: self.is_on_map(area.likely).then_some(area.likely.index),
            positions: self.positions(),
        }
    }
}

impl Scope<'_> {
    pub fn search(&self, query: &Query) -> Vec<Entity> {
        self.world.all_in(&self.area(query), query.max_results)
    }

    pub fn nearest(&self, query: &Query) -> Entity {
        self.world.nearest_in(&Area { must_be_seen: true, ..self.area(query) }).unwrap_or_default()
    }

    /// Whether an active entity is inside the query's shape, and whether it passes the rest.
    pub fn would_find(&self, query: &Query, entity: Entity) -> (bool, bool) {
        let (area, position) = (self.area(query), self.world.state.positions.get(entity.index));
        let is_inside = (position - area.centre).is_within(area.shape.reach(area.centre));
        (is_inside, self.world.is_match(&area, entity.index))
    }

    #[inline]
    fn area<'q>(&'q self, query: &'q Query) -> Area<'q> {
        let shape = match &query.shape {
            Shape::Circle(radius) => Shape::Circle(self.number(radius)),
            Shape::Cone { radius, half_angle_degrees, toward } => Shape::Cone {
                radius: self.number(radius),
                half_angle_degrees: self.number(half_angle_degrees),
                toward: self.place(toward),
            },
            Shape::Box { half_extents, degrees } => {
                Shape::Box { half_extents: self.place(half_extents), degrees: self.number(degrees) }
            }
            Shape::Capsule { to, radius } => {
                Shape::Capsule { to: self.place(to), radius: self.number(radius) }
            }
        };
        let (centre, asker) = (self.place(&query.around), self.asker());
        let condition = query.condition.as_ref().map(|condition| (self.frame, condition));
        Area {
            line_of_sight: query.line_of_sight,
            condition,
            ..Area::new(centre, shape, &query.filter, asker)
        }
    }
}

impl Shape<Fx, Vec2> {
    /// The radius of a circle around the centre that holds the whole shape.
    #[inline]
    fn reach(&self, centre: Vec2) -> Fx {
        match *self {
            Self::Circle(radius) | Self::Cone { radius, .. } => radius,
            Self::Box { half_extents, .. } => half_extents.length(),
            Self::Capsule { to, radius } => (to - centre).length() + radius,
        }
    }

    /// Whether the shape holds a point that is known to be within its reach.
    #[inline]
    fn holds_within_reach(&self, centre: Vec2, point: Vec2) -> bool {
        let offset = point - centre;
        let at_most = |a: Fx, b: Fx| a.to_millionths() <= b.to_millionths();
        match *self {
            Self::Circle(_) => true,
            Self::Cone { half_angle_degrees, toward, .. } => {
                let axis = (toward - centre).with_length(Fx::ONE);
                let angle = offset.dot(axis.perpendicular()).abs().atan2(offset.dot(axis));
                at_most(angle, half_angle_degrees.to_radians())
            }
            Self::Box { half_extents, degrees } => {
                let axis = Vec2::from_angle(degrees.to_radians());
                at_most(offset.dot(axis).abs(), half_extents.x)
                    && at_most(offset.dot(axis.perpendicular()).abs(), half_extents.y)
            }
            Self::Capsule { to, radius } => {
                let (axis, length) = ((to - centre).with_length(Fx::ONE), (to - centre).length());
                (offset - axis * offset.dot(axis).clamp(Fx::ZERO, length)).is_within(radius)
            }
        }
    }
}
