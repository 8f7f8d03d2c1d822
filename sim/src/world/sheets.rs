//! Each entity's tag set and Current values, side by side, so that one or two cache lines hold all
//! that an ability reads of it. Derived.

use crate::Fx;
use crate::prefetch::prefetch;
use crate::rules::{AttributeId, ControllerId, Id, Rules};

/// The header of a sheet: where its controller's places start, under a bit for each attribute
/// (modulo 32) that may have a standing modifier.
const HEADER_WORDS: usize = 1;

pub(crate) struct Sheets {
    /// Sheet after sheet: the header, the tag words, then the controller's attributes.
    words: Vec<u64>,
    stride: usize,
    /// By controller and attribute: the word of the sheet, or 0 if it lacks the attribute.
    places: Vec<u16>,
    attributes: usize,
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
        let most = compiled.controllers.iter().map(|controller| controller.attributes.len()).max();
        Self { words: Vec::new(), stride: first + most.unwrap_or(0), places, attributes }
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
