//! A vector that works lane by lane, as the twin of the real ones in tests.

use std::ops::{Add, BitAnd, BitOr, Mul, Sub};

use bytemuck::{Pod, Zeroable, cast_slice, pod_read_unaligned};
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use super::{Kernel, KernelOfSixteen, Path, Sixteen, Vector};

/// As wide as the widest path, which few processors can run.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(transparent)]
pub(in crate::solve) struct Plain([u16; 32]);

impl Plain {
    fn each(self, other: Self, operation: impl Fn(u16, u16) -> u16) -> Self {
        Self(std::array::from_fn(|lane| {
            operation(self.0[lane], other.0[lane])
        }))
    }
}

macro_rules! operators {
    ($($operator:ident $name:ident $operation:ident),*) => {$(
        impl $operator for Plain {
            type Output = Self;

            fn $name(self, other: Self) -> Self {
                self.each(other, u16::$operation)
            }
        }
    )*};
}

operators!(Add add wrapping_add, Sub sub wrapping_sub, Mul mul wrapping_mul);
operators!(BitAnd bitand bitand, BitOr bitor bitor);

impl Vector for Plain {
    fn splat(value: u16) -> Self {
        Self([value; 32])
    }

    fn without(self, other: Self) -> Self {
        self.each(other, |a, b| a & !b)
    }

    fn if_zero(self, test: Self) -> Self {
        self.each(test, |a, b| a * u16::from(b == 0))
    }

    fn unless_zero(self, test: Self) -> Self {
        self.each(test, |a, b| a * u16::from(b != 0))
    }

    fn min(self, other: Self) -> Self {
        self.each(other, u16::min)
    }

    fn max(self, other: Self) -> Self {
        self.each(other, u16::max)
    }

    fn shift_left(self, bits: u32) -> Self {
        Self(self.0.map(|a| a << bits))
    }

    fn shift_right(self, bits: u32) -> Self {
        Self(self.0.map(|a| a >> bits))
    }

    fn high_product(self, other: Self) -> Self {
        self.each(other, |a, b| ((u32::from(a) * u32::from(b)) >> 16) as u16)
    }

    fn count_bytes(self) -> Self {
        Self(
            self.0
                .map(|a| u16::from_le_bytes(a.to_le_bytes().map(|byte| byte.count_ones() as u8))),
        )
    }

    fn power_of_two(self) -> Self {
        Self(self.0.map(|a| 1 << a))
    }

    fn look_up(self, table: &[u16; 8]) -> Self {
        Self(self.0.map(|a| table[usize::from(a)]))
    }

    fn lanes(self) -> u32 {
        (self.0.iter().rev()).fold(0, |bits, &a| bits << 1 | u32::from(a != 0))
    }

    fn interleave(self, other: Self) -> [Self; 2] {
        [0, 4].map(|half| {
            Self(std::array::from_fn(|lane| {
                [self, other][lane % 2].0[lane / 8 * 8 + half + lane % 8 / 2]
            }))
        })
    }
}

/// Every operation on two vectors, of which each result fills one row.
struct Operations([Plain; 2]);

impl Kernel for Operations {
    type Output = Vec<Vec<u16>>;

    #[inline(always)]
    fn run<V: Vector>(self) -> Self::Output {
        let [a, b]: [V; 2] =
            (self.0).map(|plain| pod_read_unaligned(cast_slice(&plain.0[..V::LANES])));
        let [low, high] = a.interleave(b);
        let results = [
            a + b,
            a - b,
            a * b,
            a & b,
            a | b,
            a.without(b),
            a.if_zero(b),
            a.unless_zero(b),
            a.min(b),
            a.max(b),
            a.shift_left(7),
            a.shift_right(3),
            a.high_product(b),
            a.count_bytes(),
            a.count_ones(),
            (a & V::splat(15)).power_of_two(),
            (a & V::splat(7)).look_up(&[3, 0x1234, 0, 0xffff, 0x8000, 77, 0x100, 0xff]),
            a.if_at_most_three(),
            low,
            high,
        ];
        let mut rows = Vec::from(results.map(|result| cast_slice(&[result]).to_vec()));
        rows.push(
            (0..V::LANES)
                .map(|lane| (a.lanes() >> lane & 1) as u16)
                .collect(),
        );
        rows
    }
}

impl KernelOfSixteen for Operations {
    type Output = Vec<Vec<u16>>;

    #[inline(always)]
    fn run<V: Sixteen>(self) -> Self::Output {
        Kernel::run::<V>(self)
    }
}

struct Turns;

impl KernelOfSixteen for Turns {
    type Output = [[u16; 16]; 4];

    #[inline(always)]
    fn run<V: Sixteen>(self) -> Self::Output {
        let square: V = bytemuck::cast(boxes(0, 0));
        [
            square.turn_columns::<1>(),
            square.turn_columns::<2>(),
            square.turn_rows::<1>(),
            square.turn_rows::<2>(),
        ]
        .map(V::to_lanes)
    }
}

/// The number of the box that is so many rows and columns on from each lane's.
fn boxes(rows: usize, columns: usize) -> [u16; 16] {
    std::array::from_fn(|lane| {
        ((lane / 4 + rows) % 3 * 3 + (lane % 4 + columns) % 3) as u16 * 0x1001
    })
}

#[test]
fn every_path_turns_a_square_of_lanes() {
    for path in Path::available() {
        assert_eq!(
            path.run_sixteen(Turns),
            [boxes(0, 1), boxes(0, 2), boxes(1, 0), boxes(2, 0)]
        );
    }
}

#[test]
fn every_path_computes_as_the_plain_vector_does() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    for _ in 0..200 {
        let mut mask =
            || [0, 0x8421, 0o777, u16::MAX][rng.random_range(0..4)] & rng.random::<u16>();
        let inputs = [(); 2].map(|()| Plain(std::array::from_fn(|_| mask())));
        let expected = Kernel::run::<Plain>(Operations(inputs));
        for path in Path::available() {
            let results = path.run(Operations(inputs));
            for results in [results, path.run_sixteen(Operations(inputs))] {
                let lanes = results[0].len();
                let expected: Vec<&[u16]> = expected.iter().map(|row| &row[..lanes]).collect();
                assert_eq!(results, expected, "{path:?}");
            }
        }
    }
}
