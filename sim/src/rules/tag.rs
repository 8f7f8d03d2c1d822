//! The tag hierarchy, and sets of tags with their ancestors folded in.

use super::{Definitions, Filter, Id, Relations, TagId};

/// Some tags and all their ancestors, as the non-zero words of a bit set.
#[derive(Clone, Debug, Default)]
pub(crate) struct TagMask(Vec<(u16, u64)>);

impl TagMask {
    #[inline]
    pub fn words(&self) -> impl Iterator<Item = (usize, u64)> {
        self.0.iter().map(|&(at, bits)| (at.into(), bits))
    }

    #[inline]
    pub fn word(&self, wanted: usize) -> u64 {
        self.words().find(|&(at, _)| at == wanted).map_or(0, |(_, bits)| bits)
    }

    #[inline]
    pub fn has(&self, tag: TagId) -> bool {
        self.word(tag.index() / 64) >> (tag.0 % 64) & 1 != 0
    }

    #[inline]
    pub fn has_any(&self, tags: &[TagId]) -> bool {
        tags.iter().any(|&tag| self.has(tag))
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct TagTree {
    parents: Vec<Option<TagId>>,
    /// What each relative tag stands for.
    relations: Vec<Option<Relations>>,
}

impl TagTree {
    pub fn new(definitions: &Definitions) -> Self {
        let tags = &definitions.names.tags;
        let parent = |name: &str| tags.id(name.rsplit_once('.')?.0).ok();
        let mut relations = vec![None; tags.len()];
        for &(tag, meaning) in &definitions.relative_tags {
            relations[tag.index()] = Some(meaning);
        }
        Self { parents: tags.iter().map(|(_, name)| parent(name)).collect(), relations }
    }

    /// The size of an entity's bit set.
    #[inline]
    pub fn words(&self) -> usize {
        self.parents.len().div_ceil(64)
    }

    /// Whether `tag` is `wanted` or below it.
    pub fn matches(&self, tag: TagId, wanted: TagId) -> bool {
        self.lineage(tag).any(|ancestor| ancestor == wanted)
    }

    #[inline]
    pub fn relation(&self, tag: TagId) -> Option<Relations> {
        self.relations[tag.index()]
    }

    pub fn mask(&self, tags: impl IntoIterator<Item = TagId>) -> TagMask {
        let mut mask = TagMask::default();
        for tag in tags.into_iter().flat_map(|tag| self.lineage(tag)) {
            let (at, bit) = (tag.0 / 64, 1 << (tag.0 % 64));
            match mask.0.iter_mut().find(|word| word.0 == at) {
                Some(word) => word.1 |= bit,
                None => mask.0.push((at, bit)),
            }
        }
        mask
    }

    /// Whether one that stands in this relation, and has the plain tags that `has`, passes.
    #[inline(always)]
    pub fn passes(
        &self,
        filter: &Filter,
        relation: Relations,
        has: impl Fn(TagId) -> bool,
    ) -> bool {
        let has =
            |&tag: &TagId| self.relation(tag).map_or_else(|| has(tag), |it| relation.overlaps(it));
        relation.overlaps(filter.relations)
            && filter.require.iter().all(has)
            && !filter.exclude.iter().any(has)
    }

    /// The relations that a filter lets through, its relative tags included.
    #[inline]
    pub fn relations_allowed(&self, filter: &Filter) -> Relations {
        let required = filter.require.iter().filter_map(|&tag| self.relation(tag));
        let excluded = filter.exclude.iter().filter_map(|&tag| self.relation(tag));
        let ruled_out = required.map(|meaning| Relations::ANY.without(meaning)).chain(excluded);
        ruled_out.fold(filter.relations, Relations::without)
    }

    fn lineage(&self, tag: TagId) -> impl Iterator<Item = TagId> {
        std::iter::successors(Some(tag), |tag| self.parents[tag.index()])
    }
}
