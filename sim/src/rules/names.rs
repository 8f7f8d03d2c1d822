//! The dense ids that authored names become at load, and the way back.

use std::marker::PhantomData;

use bytemuck::{Pod, Zeroable};
use hashbrown::HashMap;
use serde::{Deserialize, Serialize};

use crate::AbilityRef;

/// An index into one [`NameTable`] and the list of definitions beside it.
pub trait Id: Copy {
    /// What users call the thing, such as "effect".
    const KIND: &'static str;
    /// The id at `index`.
    fn from_index(index: usize) -> Self;
    /// The position in its list.
    fn index(self) -> usize;
}

macro_rules! ids {
    ($($(#[$doc:meta])* $name:ident($raw:ty) $kind:literal;)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[derive(Pod, Zeroable, Serialize, Deserialize)]
        #[repr(transparent)]
        pub struct $name(pub $raw);

        impl Id for $name {
            const KIND: &'static str = $kind;
            #[inline]
            fn from_index(index: usize) -> Self {
                Self(index as $raw)
            }
            #[inline]
            fn index(self) -> usize {
                self.0.into()
            }
        }
    )*};
}

ids! {
    /// A gameplay tag.
    TagId(u16) "tag";
    /// An attribute.
    AttributeId(u16) "attribute";
    /// A gameplay effect.
    EffectId(u16) "effect";
    /// An ability.
    AbilityId(u16) "ability";
    /// A kind of entity.
    ControllerId(u16) "controller";
    /// An input action.
    InputId(u16) "input action";
    /// A seat in the match.
    PlayerId(u8) "player";
    /// A group of allied players.
    TeamId(u8) "team";
}

/// The names of one kind of definition, in id order.
#[derive(Clone, Debug)]
pub struct NameTable<I> {
    names: Vec<String>,
    ids: HashMap<String, usize>,
    kind: PhantomData<I>,
}

/// A name that the rules lack.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("there is no {kind} named `{name}`")]
pub struct UnknownName {
    /// The kind of definition.
    pub kind: &'static str,
    /// The name asked for.
    pub name: String,
}

impl<I> Default for NameTable<I> {
    fn default() -> Self {
        Self { names: Vec::new(), ids: HashMap::new(), kind: PhantomData }
    }
}

impl<I: Id> NameTable<I> {
    /// The id of `name`, which is added at the end if it is new.
    pub fn intern(&mut self, name: &str) -> I {
        I::from_index(*self.ids.entry_ref(name).or_insert_with(|| {
            self.names.push(name.to_owned());
            self.names.len() - 1
        }))
    }

    /// The id of `name`.
    pub fn id(&self, name: &str) -> Result<I, UnknownName> {
        let id = self.ids.get(name).map(|&index| I::from_index(index));
        id.ok_or_else(|| UnknownName { kind: I::KIND, name: name.to_owned() })
    }

    /// The name of `id`.
    pub fn name(&self, id: I) -> &str {
        &self.names[id.index()]
    }

    /// Every name, in id order.
    pub fn all(&self) -> &[String] {
        &self.names
    }

    /// Every id with its name.
    pub fn iter(&self) -> impl Iterator<Item = (I, &str)> {
        self.names.iter().enumerate().map(|(index, name)| (I::from_index(index), name.as_str()))
    }

    /// How many names there are.
    pub fn len(&self) -> usize {
        self.names.len()
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.names.is_empty()
    }
}

/// Every name in the rules.
///
/// The engine finds what it needs by name, if present: the attributes `Health`, `MoveSpeed`,
/// `Radius`, `SightRange`, `DetectionRange` and `Capacity`, and the tags in [`ENGINE_TAGS`].
#[derive(Clone, Debug, Default)]
pub struct Names {
    /// Tags. A tag's parent is its name up to the last dot, and must be here too.
    pub tags: NameTable<TagId>,
    /// Attributes.
    pub attributes: NameTable<AttributeId>,
    /// Effects.
    pub effects: NameTable<EffectId>,
    /// Abilities.
    pub abilities: NameTable<AbilityId>,
    /// Controllers.
    pub controllers: NameTable<ControllerId>,
    /// Input actions.
    pub inputs: NameTable<InputId>,
    /// Players.
    pub players: NameTable<PlayerId>,
    /// Teams. A player who is a team alone gives it their name.
    pub teams: NameTable<TeamId>,
}

impl Names {
    /// What an order means by a name: an ability, else a tag, else an input action.
    pub fn ability_ref(&self, name: &str) -> Option<AbilityRef> {
        (self.abilities.id(name).map(AbilityRef::Id))
            .or_else(|_| self.tags.id(name).map(AbilityRef::Tag))
            .or_else(|_| self.inputs.id(name).map(AbilityRef::Input))
            .ok()
    }
}

/// The tags that the engine grants, reads or sends. `docs/packs.md` says what each means.
pub const ENGINE_TAGS: &[&str] = &[
    "State.Alive",
    "State.Dead",
    "State.Flying",
    "State.Ghost",
    "State.Anchored",
    "State.Cloaked",
    "State.Remembered",
    "State.Defeated",
    "State.Victorious",
    "Event.Damaged",
    "Event.Dealt",
    "Event.Killed",
    "Event.Spawned",
];
