//! Counter-based randomness: a number is a hash of what it is for, so nothing keeps a generator.

use crate::base::simd::{Bits, Float, Lanes};

/// Spreads every input bit over the output. One-to-one.
#[inline(always)]
pub(crate) fn scramble<L: Lanes>(bits: Bits<L>) -> Bits<L> {
    let bits = (bits ^ (bits >> 16)) * 0x21f0_aaad;
    let bits = (bits ^ (bits >> 15)) * 0x735a_2d97;
    bits ^ (bits >> 15)
}

/// A number from 0 up to 1 for each seed.
#[inline(always)]
pub(crate) fn unit<L: Lanes>(seeds: Bits<L>, salt: u32) -> Float<L> {
    (scramble(seeds ^ salt) >> 8).convert() * (1.0 / (1 << 24) as f32)
}

/// One name's hash: 32-bit FNV-1a.
#[inline(always)]
pub(crate) const fn hash_name(name: &str) -> u32 {
    let mut hash: u32 = 0x811c_9dc5;
    let mut rest = name.as_bytes();
    while let [byte, after @ ..] = rest {
        hash = (hash ^ *byte as u32).wrapping_mul(0x0100_0193);
        rest = after;
    }
    hash
}

/// Names a random number by everything that it depends on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct RandomKey(pub u32);

impl RandomKey {
    /// [`and`](Self::and) for a number in each lane.
    #[inline(always)]
    pub fn and_each<L: Lanes>(self, numbers: Bits<L>) -> Bits<L> {
        scramble(scramble(numbers + 0x9e37_79b9) + self.0.wrapping_mul(3))
    }

    pub fn from_seed(seed: u64) -> Self {
        Self(0).and((seed >> 32) as u32).and(seed as u32)
    }

    #[inline(always)]
    pub fn and(self, number: u32) -> Self {
        Self(self.and_each(Bits::scalar(number)).get())
    }

    #[inline(always)]
    pub fn named(self, name: &str) -> Self {
        self.and(hash_name(name))
    }

    /// From 0 up to 1.
    pub fn unit(self) -> f32 {
        unit(Bits::scalar(self.0), 0).get()
    }

    /// Wanders smoothly between 0 and 1, reaching a new random value at each whole `position`.
    pub fn wander(self, position: f64) -> f32 {
        // On a processor's baseline, `floor` is a call.
        let toward_zero = position as i64;
        let cell = toward_zero.wrapping_sub((toward_zero as f64 > position).into());
        let share = ((position - cell as f64) as f32).min(1.0);
        let [from, to] = [0, 1].map(|next| self.and(cell.wrapping_add(next) as u32).unit());
        from + (to - from) * share * share * (3.0 - 2.0 * share)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn two_properties_of_consecutive_births_are_uniform_and_independent() {
        let mut cells = [0u32; 64];
        for birth in 0..64_000 {
            let seed = Bits::scalar(RandomKey::from_seed(0).and(birth).0);
            let [a, b] = ["life", "speed"].map(|name| unit(seed, RandomKey(0).named(name).0).get());
            cells[(a * 8.0) as usize * 8 + (b * 8.0) as usize] += 1;
        }
        let chi_square: f64 = cells.iter().map(|&n| (f64::from(n) - 1000.0).powi(2) / 1000.0).sum();
        // The 0.1% and 99.9% points for 63 degrees of freedom.
        assert!((33.9..103.4).contains(&chi_square), "{chi_square}");
    }
}
