//! Where a bot builds and gathers.

use tercio_sim::nav::Rect;
use tercio_sim::rules::ControllerId;
use tercio_sim::{Terrain, Vec2};

use super::{Turn, roll};

/// The free cells left round each building, so that the widest unit gets by.
const LANE: i32 = 2;
const TRIES: i32 = 48;

impl Turn<'_> {
    /// Where the army waits: in front of home, toward the middle of the map.
    pub(super) fn front(&self) -> Vec2 {
        let map = &self.view.rules().setup().map;
        map.clamp(self.home + (map.middle() - self.home).with_length(10.into()))
    }

    /// The landmarks that it has not seen yet.
    pub(super) fn unexplored(&self) -> impl Iterator<Item = Vec2> {
        self.landmarks.iter().copied().filter(|&point| !self.view.has_explored(point))
    }

    /// Any point on the map.
    pub(super) fn anywhere(&mut self) -> Vec2 {
        let map = &self.view.rules().setup().map;
        let [x, y] = [map.width(), map.height()].map(|side| roll(self.dice, 1..=side as i32 - 1));
        Vec2::new(x, y)
    }

    /// Free ground in sight of home, tried ever farther out. Towers go to the front.
    pub(super) fn find_site(&mut self, kind: ControllerId) -> Option<Vec2> {
        let (rules, survey) = (self.view.rules(), self.survey);
        let map = &rules.setup().map;
        let is_tower = self.catalogue.tower.is_some_and(|tower| tower.kind == kind);
        let centre = if is_tower { self.front() } else { self.home };
        let known = survey
            .buildings
            .iter()
            .chain(&survey.resources)
            .chain(&survey.allied_buildings)
            .chain(&survey.enemy_buildings);
        let taken: Vec<Rect> =
            known.filter_map(|it| rules.footprint_at(it.kind, it.position)).collect();
        (0..TRIES).find_map(|attempt| {
            let reach = 4 + attempt / 3;
            let [x, y] = [(); 2].map(|()| roll(self.dice, -reach..=reach));
            let site = rules.footprint_at(kind, centre + Vec2::new(x, y))?;
            let plot = Rect {
                left: site.left - LANE,
                top: site.top - LANE,
                right: site.right + LANE,
                bottom: site.bottom + LANE,
            };
            let is_ground =
                |y| (plot.left..plot.right).all(|x| map.terrain(x, y) == Terrain::Ground);
            let is_free = taken.iter().all(|other| other.overlap(plot).is_none())
                && (plot.top..plot.bottom).all(is_ground);
            (is_free && map.has_line_of_sight(self.home, site.centre())).then(|| site.centre())
        })
    }
}
