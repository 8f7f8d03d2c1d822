//! Puts rows and values into the words of whoever wrote the packs.
//!
//! This is the only place that knows any of the engine's columns by name, and it does without
//! those that a state lacks.

use std::collections::{BTreeMap, BTreeSet};

use tercio_genres::limits::MAX_NAME_BYTES;
use tercio_genres::printable;
use tercio_sim::store::{AbilityLegend, Field, FieldType, Rows};
use tercio_sim::{Entity, Fx, Snapshot, Vec2, bytemuck};

use super::Difference;
use super::cells::{Finding, View, What};
use crate::adapt::read_integer;

const COROUTINES: &str = "coroutine";
const VARIABLE_PREFIX: &str = "coroutine.variable.";
const LISTED_COROUTINES: usize = 16;

/// A stranger's text, made safe for a terminal and cut to the length of a name.
pub(crate) fn shown(text: &str) -> String {
    printable(&text[..text.floor_char_boundary(MAX_NAME_BYTES)])
}

pub(super) struct Names<'a> {
    state: &'a Snapshot,
    entities: Option<View<'a>>,
}

pub(super) fn describe(finding: &Finding, sides: &[Names; 2]) -> Difference {
    let side = usize::from(finding.rows[0].is_none());
    let (names, row) = (&sides[side], finding.rows[side].unwrap_or(0));
    let column = names.view(finding.column);
    let field = match finding.what {
        What::Field(at) => Some(&column.fields()[at]),
        _ => None,
    };
    let value = |side: usize| match (finding.what, finding.rows[side]) {
        (What::Field(at), Some(row)) => sides[side].value(finding.column, row, at),
        (What::Length, _) => format!("{} rows long", sides[side].view(finding.column).len()),
        (What::Place, Some(row)) => format!("in row {row}"),
        (_, Some(_)) => "present".to_owned(),
        (_, None) => "absent".to_owned(),
    };
    let (owner, name) = match finding.what {
        What::Length => (None, format!("column {}", shown(&column.data.info.name))),
        _ => names.locate(column, row, field),
    };
    // An entity that only one side has spawned is named by that side.
    let namer = owner.and_then(|index| sides.iter().find(|side| !side.handle(index).is_none()));
    let namer = namer.unwrap_or(names);
    Difference {
        entity: owner.map(|index| namer.handle(index)),
        subject: owner.map_or("the match".into(), |index| namer.entity(index)),
        name,
        column: shown(&column.data.info.name),
        field: field.map_or(String::new(), |field| shown(&field.name)),
        here: value(0),
        there: value(1),
        written_by: Vec::new(),
        others_written_by: Vec::new(),
    }
}

impl<'a> Names<'a> {
    pub fn new(state: &'a Snapshot) -> Self {
        Self { state, entities: state.column("entity").map(View::new) }
    }

    pub fn tick(&self) -> u32 {
        self.named("match").and_then(|clock| clock.integer(0, "tick")).unwrap_or(0) as u32
    }

    /// By entity index: its abilities, each with the task that it stands at.
    pub fn running(&self, entities: &BTreeSet<Entity>) -> BTreeMap<u32, Vec<String>> {
        let mut rows: BTreeMap<_, _> = entities.iter().map(|it| (it.index, Vec::new())).collect();
        let Some(table) = self.named(COROUTINES).filter(|_| !rows.is_empty()) else {
            return BTreeMap::new();
        };
        for (row, (owner, order)) in
            (0..table.len()).filter_map(|row| Some((row, table.link(row)?)))
        {
            if let Some(rows) =
                rows.get_mut(&(owner as u32)).filter(|it| it.len() < LISTED_COROUTINES)
            {
                rows.push((order, row));
            }
        }
        let describe = |&(_, row): &(usize, usize)| {
            let ability = self.ability_at(table, row)?;
            let task = table.integer(row, "task").and_then(|task| ability.tasks.get(task));
            let task = task.map_or(String::new(), |task| format!(" at {}", shown(task)));
            Some(format!("{}{task}", shown(&ability.name)))
        };
        rows.values_mut().for_each(|rows| rows.sort_unstable());
        rows.iter()
            .map(|(&owner, rows)| (owner, rows.iter().filter_map(describe).collect()))
            .collect()
    }

    fn view(&self, column: usize) -> View<'a> {
        View::new(&self.state.columns[column])
    }

    fn named(&self, column: &str) -> Option<View<'a>> {
        self.state.column(column).map(View::new)
    }

    /// The index of the entity that a row belongs to, and what to call a field of that row.
    fn locate(&self, column: View, row: usize, field: Option<&Field>) -> (Option<usize>, String) {
        let full_name = column.data.info.name.as_str();
        let home = match &column.data.info.rows {
            Rows::Beside(name) => self.named(name).unwrap_or(column),
            _ => column,
        };
        let home_name = home.data.info.name.as_str();
        let field = field.map_or("", |field| &field.name);
        let (owner, words) = match (&home.data.info.rows, home.link(row)) {
            (Rows::PerEntity, _) => {
                let name = if full_name == "entity" { "" } else { full_name };
                (Some(row), vec![shown(name.strip_prefix("entity.").unwrap_or(name))])
            }
            (Rows::Owned, Some((owner, _))) => {
                let part = match self.slot(column, row) {
                    Some((name, _)) => format!("variable {name}"),
                    None => shown(full_name.strip_prefix(home_name).unwrap_or(full_name)),
                };
                let part = part.trim_start_matches('.').to_owned();
                (Some(owner), vec![shown(home_name), self.title(home, row), part])
            }
            _ if full_name == "match" && row == 0 => (None, Vec::new()),
            _ => (None, vec![format!("{}[{row}]", shown(full_name))]),
        };
        let words = words.into_iter().chain([shown(field)]).filter(|word| !word.is_empty());
        (owner, words.collect::<Vec<_>>().join(" "))
    }

    /// The effect, or else the ability, that a table's row is of.
    fn title(&self, table: View, row: usize) -> String {
        let of_kind = |kind| table.fields().iter().find(|field| field.kind == kind);
        let field = of_kind(FieldType::EffectId).or_else(|| of_kind(FieldType::AbilityId));
        field.map_or(String::new(), |field| self.plain(field.kind, table.value(row, field)))
    }

    fn value(&self, column: usize, row: usize, field: usize) -> String {
        let column = self.view(column);
        let field = &column.fields()[field];
        let (bytes, info) = (column.value(row, field), &column.data.info);
        if let Some((_, is_entity)) = self.slot(column, row).filter(|_| bytes.len() == 8) {
            return self.plain(if is_entity { FieldType::Entity } else { FieldType::Fx }, bytes);
        }
        let (plain, number) = (self.plain(field.kind, bytes), column.integer(row, &field.name));
        let meaning = match (info.name.as_str(), field.name.as_str()) {
            (_, "task") if info.rows == Rows::Owned => {
                let tasks = self.ability_at(column, row).map(|ability| &ability.tasks);
                tasks.and_then(|tasks| tasks.get(number?)).map(String::as_str)
            }
            ("entity", "life") => {
                number.and_then(|at| ["dead", "active", "dormant"].get(at).copied())
            }
            _ if info.rows == Rows::Owned && bytes == [0xff; 4] => return "none".into(),
            _ => None,
        };
        meaning.map_or_else(|| plain.clone(), |meaning| format!("{plain} ({})", shown(meaning)))
    }

    fn plain(&self, kind: FieldType, bytes: &[u8]) -> String {
        let Some(number) = read_integer(kind, bytes) else {
            return match kind {
                FieldType::Fx => bytemuck::pod_read_unaligned::<Fx>(bytes).to_string(),
                FieldType::Vec2 => bytemuck::pod_read_unaligned::<Vec2>(bytes).to_string(),
                _ => match bytemuck::pod_read_unaligned::<Entity>(bytes) {
                    Entity { index: index @ 1.., generation: 0 } => format!("#{index}v0"),
                    entity => entity.to_string(),
                },
            };
        };
        let (legend, id) = (&self.state.legend, number as usize);
        let name = match kind {
            FieldType::AbilityId => legend.abilities.get(id).map(|ability| &ability.name),
            FieldType::EffectId => legend.effects.get(id),
            FieldType::ControllerId => legend.controllers.get(id),
            FieldType::PlayerId => legend.players.get(id),
            _ => return number.to_string(),
        };
        match name {
            Some(name) => shown(name),
            None if bytes.iter().all(|&byte| byte == 0xff) => "none".into(),
            None => format!("id {number}"),
        }
    }

    /// The variable that a row of this column holds: its name, and whether it is an entity.
    fn slot(&self, column: View, row: usize) -> Option<(String, bool)> {
        let slot: usize = column.data.info.name.strip_prefix(VARIABLE_PREFIX)?.parse().ok()?;
        let table = self.named(COROUTINES).filter(|table| table.link(row).is_some())?;
        let (name, is_entity) = self.ability_at(table, row)?.slots.get(slot)?;
        Some((shown(name), *is_entity))
    }

    fn ability_at(&self, table: View, row: usize) -> Option<&'a AbilityLegend> {
        self.state.legend.abilities.get(table.integer(row, "ability")?)
    }

    fn handle(&self, index: usize) -> Entity {
        let generation = self.entities.and_then(|rows| rows.integer(index, "generation"));
        Entity { index: index as u32, generation: generation.unwrap_or(0) as u32 }
    }

    fn entity(&self, index: usize) -> String {
        let (handle, legend) = (self.handle(index), &self.state.legend);
        if handle.is_none() {
            return format!("entity #{index}");
        }
        let name = |field, names: &[String]| {
            Some(shown(names.get(self.entities?.integer(index, field)?)?))
        };
        let kind = name("controller", &legend.controllers).unwrap_or("entity".into());
        let player = name("player", &legend.players).map(|player| format!(" ({player})"));
        format!("{kind} {handle}{}", player.unwrap_or_default())
    }
}
