//! The two types in which the kernels hold heights, and keys that sort as heights do.

use bytemuck::Pod;

use super::forest::Key;
use crate::numbers::Number;

/// `f32` or `f64`. No height is NaN or -0, so equal heights have equal bits.
pub(super) trait Height: Number + Pod {
    /// Void, and all that lies off the grid.
    const VOID: Self;
    const ABOVE_ALL: Self;

    /// A height and what breaks its ties, as one number.
    type Key: Key;

    fn key(self, tie: u32) -> Self::Key;

    /// The inverse of [`key`](Self::key).
    fn of_key(key: Self::Key) -> (Self, u32);

    /// The height that a number of a raster stands for.
    fn of(number: impl Number) -> Self;
}

macro_rules! heights {
    ($($float:ty: $bits:ty, $signed:ty, $key:ty;)*) => {$(
        impl Height for $float {
            const VOID: Self = Self::NEG_INFINITY;
            const ABOVE_ALL: Self = Self::INFINITY;

            type Key = $key;

            #[inline(always)]
            fn key(self, tie: u32) -> $key {
                // The bits of a negative float sort backwards, and above those of the positive.
                let flips = (self.to_bits() as $signed >> (<$bits>::BITS - 1) | <$signed>::MIN) as $bits;
                <$key>::from(self.to_bits() ^ flips) << <$bits>::BITS | <$key>::from(tie)
            }

            #[inline(always)]
            fn of_key(key: $key) -> (Self, u32) {
                let bits = (key >> <$bits>::BITS) as $bits;
                let flips = (!bits as $signed >> (<$bits>::BITS - 1) | <$signed>::MIN) as $bits;
                (Self::from_bits(bits ^ flips), key as u32)
            }

            #[inline(always)]
            fn of(number: impl Number) -> Self {
                let height = number.widen_to_f64() as Self;
                if height.abs() < Self::INFINITY { height + 0.0 } else { Self::VOID }
            }
        }
    )*};
}

heights! {
    f32: u32, i32, u64;
    f64: u64, i64, u128;
}

/// Evaluates `$body` with `$height` standing for the narrowest [`Height`] that holds a type of number.
macro_rules! with_height {
    ($number_type:expr, $height:ident => $body:expr) => {
        if $number_type.fits_f32() {
            type $height = f32;
            $body
        } else {
            type $height = f64;
            $body
        }
    };
}
pub(super) use with_height;

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keys_sort_as_heights_do_and_give_them_back() {
        fn check<H: Height>() {
            let heights = [f64::NAN, -3e38, -1.0, -1e-40, -0.0, 1e-40, 2.5, 3e38].map(H::of);
            assert!(heights.windows(2).all(|pair| pair[0].key(u32::MAX) < pair[1].key(0)));
            assert!(heights.iter().all(|&height| H::of_key(height.key(7)) == (height, 7)));
            assert!(H::of(-0.0).key(1) > H::of(0.0).key(0));
        }
        check::<f32>();
        check::<f64>();
    }
}
