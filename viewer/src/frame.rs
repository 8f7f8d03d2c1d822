//! Packs what is on the map into 32-bit words, for `page/frame.js`.
//!
//! | Part | Words each |
//! |---|---|
//! | Header | tick, whether it jumped there, and how many there are of each part below |
//! | Looks | kind, owner and marks (16, 8 and 8 bits); width, height and label (floats) |
//! | Units | id; place; look and health (24 and 8 bits) |
//! | Projectiles | id; place; the place a cell ahead |
//! | Sparks | kind and detail (8 and 24 bits); place; the causer's id; the causer's place |
//! | Fog | a run of cells: length and sight (30 and 2 bits). None if it is as before |
//!
//! A place is x and y, 16 bits each, in 65,535ths of the map's longer side.

use hashbrown::HashMap;
use tercio_genres::Scenario;
use tercio_genres::presentation::Presentation;
use tercio_genres::view::float;
use tercio_sim::rules::{AttributeId, ControllerId, PlayerId, TagId};
use tercio_sim::{CueKind, Entity, Event, Fx, Vec2, World};

use crate::Lens;
use crate::lens::UnitId;

/// More in one frame could not be told apart.
const MAX_SPARKS: usize = 512;
/// The fog costs a pass over the map, and changes slowly.
const FOG_REFRESHES_A_SECOND: u32 = 5;
const NO_OWNER: u32 = 255;
const NO_HEALTH: u32 = 255;
const FULL_HEALTH: f32 = 254.0;

/// Writes frames, and keeps what happened between them.
pub struct FrameWriter {
    presentation: Presentation,
    health: Option<AttributeId>,
    max_health: Option<AttributeId>,
    radius: Option<AttributeId>,
    /// Tags, with the mark that each gives.
    marks: Vec<(TagId, Mark)>,
    steps_a_cell: f32,
    sparks: Vec<[u32; 4]>,
    has_jumped: bool,
    fog_due: u32,
}

/// Units to draw attention to. Each list is sorted.
#[derive(Clone, Copy, Default)]
pub struct Highlights<'a> {
    /// Those that the user has picked.
    pub selected: &'a [Entity],
    /// Those that differ in a desync.
    pub differing: &'a [Entity],
}

#[derive(Clone, Copy)]
enum Mark {
    Flying = 1,
    Faint = 2,
    Glowing = 4,
    Selected = 8,
    Remembered = 16,
    Differing = 32,
    Building = 64,
}

enum Spark {
    Hit,
    Heal,
    Death,
    Cue,
}

/// Most units look like many others, so each look is sent once.
#[derive(Default)]
struct Looks {
    all: Vec<[u32; 4]>,
    numbers: HashMap<[u32; 4], u32>,
}

impl FrameWriter {
    /// Its first frame is a jump.
    pub fn new(scenario: &Scenario) -> Self {
        let (names, map) = (scenario.rules.names(), &scenario.rules.setup().map);
        let presentation = scenario.presentation.clone();
        let engine = [("State.Flying", Mark::Flying), ("State.Cloaked", Mark::Faint)];
        let marks = (engine.into_iter())
            .filter_map(|(name, mark)| Some((names.tags.id(name).ok()?, mark)))
            .chain(presentation.faint_tags.iter().map(|&tag| (tag, Mark::Faint)))
            .chain(presentation.glow_tags.iter().map(|&tag| (tag, Mark::Glowing)))
            .collect();
        Self {
            presentation,
            health: names.attributes.id("Health").ok(),
            max_health: names.attributes.id("MaxHealth").ok(),
            radius: names.attributes.id("Radius").ok(),
            marks,
            steps_a_cell: f32::from(u16::MAX) / map.width().max(map.height()) as f32,
            sparks: Vec::new(),
            has_jumped: true,
            fog_due: 0,
        }
    }

    /// Says that the next frame does not follow from the last.
    pub fn jump(&mut self) {
        (self.has_jumped, self.fog_due) = (true, 0);
        self.sparks.clear();
    }

    /// Keeps what is worth showing of the tick just played.
    pub fn note_events(&mut self, lens: Lens) {
        let world = lens.world;
        lens.for_each_event(|event| {
            let (kind, detail, at, source) = match event {
                Event::AttributeChanged { entity, attribute, old, new, source, .. }
                    if Some(attribute) == self.health && old != new =>
                {
                    let kind = if new < old { Spark::Hit } else { Spark::Heal };
                    (kind, owner(world.player_of(source)), world.position(entity), source)
                }
                Event::Died { entity, .. } => {
                    (Spark::Death, owner(world.player_of(entity)), world.position(entity), entity)
                }
                Event::Cue {
                    tag, kind: CueKind::Execute | CueKind::Add, position, source, ..
                } => (Spark::Cue, tag.0.into(), Some(position), source),
                _ => return,
            };
            if let Some(at) = at.filter(|_| self.sparks.len() < MAX_SPARKS) {
                let [at, from] =
                    [at, world.position(source).unwrap_or(at)].map(|it| self.place(it));
                self.sparks.push([kind as u32 | detail << 8, at, UnitId::of(source).0, from]);
            }
        });
    }

    /// The next frame.
    pub fn write(&mut self, lens: Lens, highlights: Highlights) -> Vec<u8> {
        let (world, mut looks) = (lens.world, Looks::default());
        let mut units: Vec<[u32; 3]> = Vec::new();
        for it in lens.remembered() {
            let look = self.remembered_look(world, it.controller, it.player, it.position);
            units.push([
                UnitId::of(it.entity).0,
                self.place(it.position),
                looks.number(look) << 8 | NO_HEALTH,
            ]);
        }
        for unit in lens.units() {
            let at = world.position(unit).unwrap_or_default();
            let look = looks.number(self.look(lens, unit, at, highlights));
            units.push([
                UnitId::of(unit).0,
                self.place(at),
                look << 8 | self.health_of(lens, unit),
            ]);
        }

        let shot = |it: &tercio_sim::Projectile| {
            let ahead = it.position + (it.goal - it.position).with_length(Fx::ONE);
            [it.id, self.place(it.position), self.place(ahead)]
        };
        let shots: Vec<_> = lens.projectiles().iter().map(shot).collect();
        let fog = self.fog(lens);
        let counts = [looks.all.len(), units.len(), shots.len(), self.sparks.len(), fog.len()];
        let words = [
            &[world.tick(), std::mem::take(&mut self.has_jumped).into()][..],
            &counts.map(|count| count as u32),
            looks.all.as_flattened(),
            units.as_flattened(),
            shots.as_flattened(),
            self.sparks.as_flattened(),
            &fog,
        ];
        // The page is on this machine, so it has the same byte order.
        let bytes = words.map(bytemuck::cast_slice::<u32, u8>).concat();
        self.sparks.clear();
        bytes
    }

    fn look(&self, lens: Lens, unit: Entity, at: Vec2, highlights: Highlights) -> [u32; 4] {
        let world = lens.world;
        let kind = world.controller_of(unit).unwrap_or_default();
        let tagged = self.marks.iter().filter(|(tag, _)| world.has_tag(unit, *tag));
        let listed =
            [(highlights.selected, Mark::Selected), (highlights.differing, Mark::Differing)];
        let listed = listed.into_iter().filter(|(list, _)| list.binary_search(&unit).is_ok());
        let marks = tagged.map(|it| it.1).chain(listed.map(|it| it.1));
        let marks = marks.fold(0, |all, mark| all | mark as u32);
        self.pack_look(world, (kind, world.player_of(unit), at), marks, |id| {
            lens.attribute(unit, id)
        })
    }

    /// Only what any unit of its kind would show.
    fn remembered_look(
        &self,
        world: &World,
        kind: ControllerId,
        player: Option<PlayerId>,
        at: Vec2,
    ) -> [u32; 4] {
        let bases = &world.rules().definitions().controllers[usize::from(kind.0)].attributes;
        let base = |id| bases.iter().find(|base| base.0 == id).map(|base| base.1);
        let [first, width, height, _] =
            self.pack_look(world, (kind, player, at), Mark::Remembered as u32, base);
        [first, width, height, f32::NAN.to_bits()]
    }

    fn pack_look(
        &self,
        world: &World,
        (kind, player, at): (ControllerId, Option<PlayerId>, Vec2),
        mut marks: u32,
        attribute: impl Fn(AttributeId) -> Option<Fx>,
    ) -> [u32; 4] {
        let mut size = [2.0 * self.radius.and_then(&attribute).map_or(0.4, float); 2];
        if let Some(site) = world.rules().footprint_at(kind, at) {
            size = [site.right - site.left, site.bottom - site.top].map(|cells| cells as f32);
            marks |= Mark::Building as u32;
        }
        let Presentation { width, height, label, .. } = &self.presentation;
        let [width, height] = [(width, size[0]), (height, size[1])].map(|(factors, default)| {
            let product = factors.iter().filter_map(|&id| attribute(id)).reduce(|a, b| a * b);
            product.map_or(default, float).to_bits()
        });
        let label = label.and_then(attribute).map_or(f32::NAN, float).to_bits();
        [u32::from(kind.0) | owner(player) << 16 | marks << 24, width, height, label]
    }

    fn health_of(&self, lens: Lens, unit: Entity) -> u32 {
        let [now, most] = [self.health, self.max_health].map(|id| lens.attribute(unit, id?));
        match now.zip(most).filter(|&(_, most)| most > Fx::ZERO) {
            Some((now, most)) => ((float(now) / float(most)).clamp(0.0, 1.0) * FULL_HEALTH) as u32,
            None => NO_HEALTH,
        }
    }

    fn fog(&mut self, lens: Lens) -> Vec<u32> {
        let (setup, tick) = (lens.world.rules().setup(), lens.world.tick());
        let Some(view) = lens.view.filter(|_| setup.fog && tick >= self.fog_due) else {
            return Vec::new();
        };
        self.fog_due = tick + setup.tick_rate.div_ceil(FOG_REFRESHES_A_SECOND);
        runs(view.fog_map().into_iter().map(|sight| sight as u8))
    }

    fn place(&self, at: Vec2) -> u32 {
        let [x, y] =
            [at.x, at.y].map(|axis| u32::from((float(axis) * self.steps_a_cell + 0.5) as u16));
        x | y << 16
    }
}

impl Looks {
    fn number(&mut self, look: [u32; 4]) -> u32 {
        *self.numbers.entry(look).or_insert_with(|| {
            self.all.push(look);
            self.all.len() as u32 - 1
        })
    }
}

/// Cells of up to four kinds, as runs: the length, above two bits for the kind.
pub fn runs(cells: impl Iterator<Item = u8>) -> Vec<u32> {
    let mut runs: Vec<u32> = Vec::new();
    for cell in cells.map(u32::from) {
        match runs.last_mut() {
            Some(run) if *run & 3 == cell => *run += 4,
            _ => runs.push(4 | cell),
        }
    }
    runs
}

fn owner(player: Option<PlayerId>) -> u32 {
    player.map_or(NO_OWNER, |player| player.0.into())
}
