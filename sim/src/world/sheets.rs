//! Each entity's tag set and Current values, side by side, so that one or two cache lines hold all
//! that an ability reads of it. Derived.

use std::ops::Range;

use crate::Fx;
use crate::prefetch::prefetch;
use crate::rules::compiled::Controller;
use crate::rules::{AttributeId, Bound, ControllerId, Id, Rules};
use crate::store::Column;

/// The header of a sheet: where its controller's places start, under a bit for each attribute
/// (modulo 32) that may have a standing modifier.
const HEADER_WORDS: usize = 1;

pub(crate) struct Sheets {
    /// Sheet after sheet: the header, the tag words, then the controller's attributes.
    words: Vec<u64>,
    stride: usize,
    first_attribute: usize,
    /// By controller and attribute: the word of the sheet, or 0 if it lacks the attribute.
    places: Vec<u16>,
    attributes: usize,
    /// By controller: its attributes in the order of their places.
    layouts: Vec<Vec<Limits>>,
}

/// An attribute's limits, each a number and the place of another attribute, or 0.
struct Limits {
    attribute: AttributeId,
    min: (Fx, u16),
    max: (Fx, u16),
}

impl Sheets {
    pub fn new(rules: &Rules) -> Self {
        let (compiled, attributes) = (&rules.compiled, rules.names().attributes.len());
        let first = HEADER_WORDS + compiled.tags.words();
        let mut places = vec![0; compiled.controllers.len() * attributes];
        for (number, controller) in compiled.controllers.iter().enumerate() {
            for (place, attribute) in (first as u16..).zip(&controller.attributes) {
                places[number * attributes + attribute.index()] = place;
            }
        }
        let layout = |(number, controller): (usize, &Controller)| {
            let resolve = |bound, open: Fx| match bound {
                Some(Bound::Number(limit)) => (limit, 0),
                Some(Bound::Attribute(other)) => {
                    (open, places[number * attributes + other.index()])
                }
                None => (open, 0),
            };
            let limits = |&attribute: &AttributeId| {
                let def = &rules.definitions().attributes[attribute.index()];
                Limits { attribute, min: resolve(def.min, Fx::MIN), max: resolve(def.max, Fx::MAX) }
            };
            controller.attributes.iter().map(limits).collect()
        };
        let layouts: Vec<Vec<Limits>> =
            compiled.controllers.iter().enumerate().map(layout).collect();
        let stride = first + layouts.iter().map(Vec::len).max().unwrap_or(0);
        Self { words: Vec::new(), stride, first_attribute: first, places, attributes, layouts }
    }

    /// Sheets that are added, or kept, must each be started.
    pub fn resize(&mut self, entities: usize) {
        self.words.resize(entities * self.stride, 0);
    }

    /// Leaves the Current values to be set.
    #[inline]
    pub fn start(&mut self, index: u32, controller: ControllerId, tags: &[u64]) {
        let sheet = &mut self.words[index as usize * self.stride..][..self.stride];
        sheet[0] = (controller.index() * self.attributes) as u64;
        sheet[HEADER_WORDS..].iter_mut().zip(tags).for_each(|(word, &bits)| *word = bits);
    }

    /// Sets every Current value as if there were no modifiers: to its Base, within its limits.
    /// The entities are all of one kind.
    #[inline]
    pub fn set_unmodified(
        &mut self,
        entities: Range<u32>,
        controller: ControllerId,
        bases: &[Column<Fx>],
    ) {
        let sheets = &mut self.words
            [entities.start as usize * self.stride..entities.end as usize * self.stride];
        for (place, Limits { attribute, min, max }) in
            (self.first_attribute..).zip(&self.layouts[controller.index()])
        {
            let (bases, limits) = (bases[attribute.index()].rows(), [*min, *max]);
            let (mut rest, mut index) = (&mut *sheets, entities.start as usize);
            while let Some(sheet) = rest.split_off_mut(..self.stride) {
                let [min, max] = limits.map(|(number, place)| match place {
                    0 => number.to_bits(),
                    _ => sheet[usize::from(place)] as i64,
                });
                sheet[place] =
                    bases.get(index).map_or(0, |base| base.to_bits()).min(max).max(min) as u64;
                index += 1;
            }
        }
    }

    /// `None` if the entity lacks the attribute.
    #[inline(always)]
    pub fn current(&self, index: u32, attribute: AttributeId) -> Option<Fx> {
        self.word_of(index, attribute).map(|at| Fx::from_bits(self.words[at] as i64))
    }

    #[inline(always)]
    pub fn set_current(&mut self, index: u32, attribute: AttributeId, value: Fx) {
        if let Some(at) = self.word_of(index, attribute) {
            self.words[at] = value.to_bits() as u64;
        }
    }

    #[inline(always)]
    pub fn tags(&self, index: u32, word: usize) -> u64 {
        self.words[index as usize * self.stride + HEADER_WORDS + word]
    }

    #[inline(always)]
    pub fn tags_mut(&mut self, index: u32, word: usize) -> &mut u64 {
        &mut self.words[index as usize * self.stride + HEADER_WORDS + word]
    }

    #[inline]
    pub fn is_modified(&self, index: u32) -> bool {
        self.words[index as usize * self.stride] >> 32 != 0
    }

    #[inline]
    pub fn may_be_modified(&self, index: u32, attribute: AttributeId) -> bool {
        self.words[index as usize * self.stride] >> (32 + attribute.0 % 32) & 1 != 0
    }

    #[inline]
    pub fn mark_modified(&mut self, index: u32, attribute: AttributeId) {
        self.words[index as usize * self.stride] |= 1 << (32 + attribute.0 % 32);
    }

    #[inline(always)]
    pub fn prefetch(&self, index: u32) {
        for word in [0, (self.stride - 1).min(8), (self.stride - 1).min(16)] {
            prefetch(&self.words, (index as usize).wrapping_mul(self.stride).wrapping_add(word));
        }
    }

    #[inline(always)]
    fn word_of(&self, index: u32, attribute: AttributeId) -> Option<usize> {
        let first = index as usize * self.stride;
        let place = self.places[self.words[first] as u32 as usize + attribute.index()];
        (place != 0).then(|| first + usize::from(place))
    }
}
