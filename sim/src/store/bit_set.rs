//! A set of row numbers that yields them in order, however they went in.

#[derive(Default)]
pub(crate) struct BitSet {
    words: Vec<u64>,
    /// No word before this one has a bit set.
    first_word: usize,
}

impl BitSet {
    #[inline]
    pub fn insert(&mut self, row: u32) {
        let at = row as usize / 64;
        if at >= self.words.len() {
            self.grow(at);
        }
        self.words[at] |= 1 << (row % 64);
        self.first_word = self.first_word.min(at);
    }

    #[inline]
    pub fn contains(&self, row: u32) -> bool {
        self.words.get(row as usize / 64).is_some_and(|word| word >> (row % 64) & 1 != 0)
    }

    /// Says whether it was there.
    #[inline]
    pub fn remove(&mut self, row: u32) -> bool {
        let bit = 1 << (row % 64);
        let word = self.words.get_mut(row as usize / 64);
        word.is_some_and(|word| std::mem::replace(word, *word & !bit) & bit != 0)
    }

    #[inline]
    pub fn pop_first(&mut self) -> Option<u32> {
        loop {
            let word = self.words.get_mut(self.first_word)?;
            if *word != 0 {
                let bit = word.trailing_zeros();
                *word &= *word - 1;
                return Some(self.first_word as u32 * 64 + bit);
            }
            self.first_word += 1;
        }
    }

    /// Moves every row to the end of `out`.
    #[inline]
    pub fn drain_into(&mut self, out: &mut Vec<u32>) {
        for (at, word) in self.words.iter_mut().enumerate().skip(self.first_word) {
            ones(std::mem::take(word)).for_each(|bit| out.push((at * 64 + bit) as u32));
        }
        self.first_word = self.words.len();
    }

    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = u32> {
        let words = self.words.iter().zip((0..).step_by(64));
        words.flat_map(|(&word, first)| ones(word).map(move |bit| first + bit as u32))
    }

    /// Whether nothing has gone in since it was last cleared or popped dry.
    #[inline]
    pub fn is_drained(&self) -> bool {
        self.first_word >= self.words.len()
    }

    pub fn clear(&mut self) {
        self.words.clear();
    }

    #[cold]
    fn grow(&mut self, last_word: usize) {
        self.words.resize(last_word + 1, 0);
    }
}

/// The places of the set bits, lowest first.
#[inline(always)]
pub(crate) fn ones(mut bits: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let place = (bits != 0).then(|| bits.trailing_zeros() as usize);
        bits &= bits.wrapping_sub(1);
        place
    })
}
