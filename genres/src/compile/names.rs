//! Gives names their ids, and looks them up.

use std::collections::BTreeSet;

use tercio_sim::rules::{AbilityId, AttributeId, ControllerId, ENGINE_TAGS, EffectId, Id, InputId};
use tercio_sim::rules::{
    MAX_ATTRIBUTES, MAX_DEFINITIONS, NameTable, Names, PlayerId, Relations, TagId,
};

use super::{Compiler, attributes, queries, slips};
use crate::LoadError;
use crate::library::Library;
use crate::mistake::{At, Log, brief};
use crate::schema::Kind;
use crate::yaml::Node;

/// Every name but those of players and teams, each table sorted.
pub(super) fn collect(library: &Library, whole: At, log: &mut Log) -> Result<Names, LoadError> {
    let mentions = &library.mentions;
    let named = |kind| library.all(kind).keys().copied().collect::<BTreeSet<_>>();
    let declared = mentions.declared_tags.iter().copied().chain(ENGINE_TAGS.iter().copied());
    let declared: BTreeSet<_> = declared.flat_map(lineage).collect();
    let given = mentions.given_tags.iter().flat_map(|&(tag, _)| lineage(tag));
    let actions = named(Kind::InputAction);
    let inputs = mentions.inputs.iter().map(|&(input, _)| input);
    let attributes = attributes::definitions(library).filter_map(|entry| entry.node["Name"].text());
    let defaults = library.setting("UnitDefaults").node.entries().map(|entry| entry.0);

    let names = Names {
        tags: table(given.chain(declared.iter().copied()).collect(), MAX_DEFINITIONS, whole, log)?,
        attributes: table(attributes.chain(defaults).collect(), MAX_ATTRIBUTES, whole, log)?,
        effects: table(named(Kind::Effect), MAX_DEFINITIONS, whole, log)?,
        abilities: table(named(Kind::Ability), MAX_DEFINITIONS, whole, log)?,
        controllers: table(named(Kind::Controller), MAX_DEFINITIONS, whole, log)?,
        inputs: table(
            inputs.chain(actions.iter().copied()).collect(),
            MAX_DEFINITIONS,
            whole,
            log,
        )?,
        ..Names::default()
    };
    slips::report("tag", &mentions.given_tags, &declared, log);
    slips::report("input action", &mentions.inputs, &actions, log);
    Ok(names)
}

/// A tag's ancestors from the root down, then the tag.
fn lineage(tag: &str) -> impl Iterator<Item = &str> {
    tag.match_indices('.').map(|(end, _)| &tag[..end]).chain([tag])
}

fn table<I: Id>(
    names: BTreeSet<&str>,
    most: usize,
    whole: At,
    log: &mut Log,
) -> Result<NameTable<I>, LoadError> {
    if names.len() > most {
        log.error(whole, too_many::<I>(most));
        return Err(log.failure());
    }
    let mut table = NameTable::<I>::default();
    for name in names {
        table.intern(name);
    }
    Ok(table)
}

pub(super) fn too_many<I: Id>(most: usize) -> String {
    let counted = match I::KIND {
        TagId::KIND => ", counting their ancestors",
        EffectId::KIND => ", counting one for each region and each list of StartupTags",
        _ => "",
    };
    format!("the packs have more than {most} {} names{counted}", I::KIND)
}

/// An id with a table in [`Names`].
pub(super) trait Named: Id {
    fn table(names: &Names) -> &NameTable<Self>;
}

macro_rules! named {
    ($($id:ty: $table:ident),*) => {$(
        impl Named for $id {
            fn table(names: &Names) -> &NameTable<Self> {
                &names.$table
            }
        }
    )*};
}

named!(TagId: tags, AttributeId: attributes, EffectId: effects, AbilityId: abilities);
named!(ControllerId: controllers, InputId: inputs, PlayerId: players);

impl<'a> Compiler<'a> {
    /// The id of the name that `node` holds, if it holds one.
    pub(super) fn id<I: Named>(&mut self, node: &'a Node) -> Option<I> {
        let node = self.resolve(node);
        self.id_of(node.text()?, node.at)
    }

    pub(super) fn ids<I: Named>(&mut self, list: &'a Node) -> Vec<I> {
        let items = self.resolve(list).items();
        let is_affordable = self.spend(items.len(), list.at).is_some();
        items.iter().take_while(|_| is_affordable).filter_map(|item| self.id(item)).collect()
    }

    pub(super) fn id_of<I: Named>(&mut self, name: &str, at: At) -> Option<I> {
        let table = I::table(&self.names);
        // What the compiler has generated so far is not for documents to name.
        if let Some(id) = table.id(name).ok().filter(|_| !name.starts_with('(')) {
            return Some(id);
        }
        let mut hint = self.log.hint(name, table.all());
        if hint.is_empty() && I::KIND == TagId::KIND {
            hint = ": no registry declares it, and nothing grants it".into();
        }
        self.fail(at, format!("unknown {} `{}`{hint}", I::KIND, brief(name)))
    }

    /// The document of this kind that `node` names, with its place among its kind.
    pub(super) fn document(&mut self, kind: Kind, node: &'a Node) -> Option<(&'a str, &'a Node)> {
        let name = node.text()?;
        self.library.get(kind, name).map(|found| (name, found)).or_else(|| {
            let message = self.log.unknown(kind.noun(), name, self.library.all(kind).keys());
            self.fail(node.at, message)
        })
    }

    /// A tag that no document mentions.
    pub(super) fn generated_tag(&mut self, name: &str, at: At) -> Option<TagId> {
        if self.names.tags.len() > MAX_DEFINITIONS {
            return self.fail(at, too_many::<TagId>(MAX_DEFINITIONS));
        }
        lineage(name).map(|tag| self.names.tags.intern(tag)).fold(None, |_, tag| Some(tag))
    }

    pub(super) fn relative_tags(&mut self) -> Vec<(TagId, Relations)> {
        let entries = self.library.setting("RelativeTags").node.entries();
        let mut tags: Vec<_> = entries
            .filter_map(|(_, tag, side)| Some((self.id(tag)?, queries::relations(side.text()?)?)))
            .collect();
        tags.sort_by_key(|&(tag, _)| tag);
        tags
    }
}
