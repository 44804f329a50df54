//! Seeded choices, and damage to text.

/// Integers at the edges of 32 and 64 bits. None is a size that could be allocated.
pub const EDGES: &[i64] =
    &[1 << 31, 1 << 32, (1 << 32) + 1, (1 << 32) + 2, 1 << 62, i64::MAX, -(1 << 31), -(1 << 32), i64::MIN];

/// Characters of each length in UTF-8, and ones that pass for others.
const STRANGERS: &[char] = &['\0', '\u{b}', '\u{a0}', 'é', 'İ', '−', '\u{feff}', '３', '😀'];

/// The generator SplitMix64.
pub struct Draw(u64);

impl Draw {
    pub fn new(seed: u64) -> Draw {
        Draw(Draw(seed).bits())
    }

    pub fn bits(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ self.0 >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        mixed ^ mixed >> 31
    }

    pub fn below(&mut self, limit: usize) -> usize {
        (self.bits() % limit as u64) as usize
    }

    pub fn one_in(&mut self, count: usize) -> bool {
        self.below(count) == 0
    }

    pub fn pick<T: Clone>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())].clone()
    }

    /// One of the words between bars.
    pub fn word<'a>(&mut self, words: &'a str) -> &'a str {
        self.pick(&words.split('|').collect::<Vec<_>>())
    }

    /// From none to `most` items.
    pub fn several<T>(&mut self, most: usize, mut item: impl FnMut(&mut Draw) -> T) -> Vec<T> {
        (0..self.below(most + 1)).map(|_| item(self)).collect()
    }

    /// A small integer, or now and then one of the [`EDGES`].
    pub fn integer(&mut self) -> i64 {
        if self.one_in(8) {
            self.pick(EDGES)
        } else {
            self.pick(&[0, 0, 0, 1, 1, 1, 2, 2, 3, 4, -1, -1, -2, -3])
        }
    }

    /// `text` after up to three changes, some of which insert one of the grammar's `words`.
    pub fn mutated(&mut self, text: &str, words: &str) -> String {
        let mut text: Vec<char> = text.chars().collect();
        for _ in 0..=self.below(3) {
            let start = self.below(text.len() + 1);
            let end = text.len().min(start + self.below(4));
            let replacement = match self.below(8) {
                0 | 1 => Vec::new(),
                2 => text[start..end].repeat(self.pick(&[2, 3, 70, 300])),
                3 => vec![self.pick(STRANGERS)],
                _ => self.word(words).chars().collect(),
            };
            text.splice(start..end, replacement);
        }
        text.into_iter().collect()
    }
}
