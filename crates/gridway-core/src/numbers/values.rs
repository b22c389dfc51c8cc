//! Numbers of any machine type.

use std::fmt::{Debug, Display};

mod sealed {
    pub trait Sealed: bytemuck::Pod {}
}

/// A primitive integer or float of at most 64 bits. Only gridway implements this trait.
///
/// ```
/// fn cells<T: gridway::Number>(values: &[T]) -> usize {
///     values.len()
/// }
/// assert_eq!(cells(&[1u8, 4]) + cells(&[16.0f32]), 3);
/// ```
pub trait Number:
    Copy + Default + PartialOrd + Debug + Display + Send + Sync + sealed::Sealed + 'static
{
    #[doc(hidden)]
    const TYPE: NumberType;
    #[doc(hidden)]
    fn widen_to_f64(self) -> f64;
    /// Rounds or saturates, as `as` does.
    #[doc(hidden)]
    fn cast_from_f64(value: f64) -> Self;
    #[doc(hidden)]
    fn wrap(values: &[Self]) -> Values<'_>;
}

macro_rules! numbers {
    ($($variant:ident $type:ty),*) => {
        /// The machine type of a grid of numbers.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[allow(missing_docs)]
        pub enum NumberType { $($variant),* }

        /// A slice of numbers of any machine type.
        #[derive(Clone, Copy, Debug)]
        #[allow(missing_docs)]
        pub enum Values<'a> { $($variant(&'a [$type])),* }

        impl NumberType {
            /// Bytes in one number.
            pub fn size(self) -> usize {
                match self { $(Self::$variant => size_of::<$type>()),* }
            }

            /// Views bytes in this machine's order as numbers.
            ///
            /// # Panics
            /// If they are not aligned for the type, or not a whole number of numbers.
            pub fn view(self, bytes: &[u8]) -> Values<'_> {
                match self { $(Self::$variant => Values::$variant(bytemuck::cast_slice(bytes))),* }
            }
        }

        impl<'a> Values<'a> {
            /// The type of the numbers.
            pub fn number_type(self) -> NumberType {
                match self { $(Self::$variant(_) => NumberType::$variant),* }
            }

            /// The numbers' bytes, in this machine's order.
            pub fn bytes(self) -> &'a [u8] {
                match self { $(Self::$variant(values) => bytemuck::cast_slice(values)),* }
            }

            /// `len` of the numbers, from index `first` on.
            #[must_use]
            pub fn slice(self, first: usize, len: usize) -> Self {
                match self { $(Self::$variant(values) => Self::$variant(&values[first..][..len])),* }
            }
        }

        $(impl sealed::Sealed for $type {}

        impl Number for $type {
            const TYPE: NumberType = NumberType::$variant;

            #[inline]
            fn widen_to_f64(self) -> f64 {
                self as f64
            }

            #[inline]
            fn cast_from_f64(value: f64) -> Self {
                value as Self
            }

            fn wrap(values: &[Self]) -> Values<'_> {
                Values::$variant(values)
            }
        })*
    };
}

numbers!(U8 u8, I8 i8, U16 u16, I16 i16, U32 u32, I32 i32, U64 u64, I64 i64, F32 f32, F64 f64);

/// Runs `$body` with `$slice` bound to the typed slice inside a [`Values`].
#[macro_export]
macro_rules! with_values {
    ($values:expr, $slice:ident => $body:expr) => {
        match $values {
            $crate::numbers::Values::U8($slice) => $body,
            $crate::numbers::Values::I8($slice) => $body,
            $crate::numbers::Values::U16($slice) => $body,
            $crate::numbers::Values::I16($slice) => $body,
            $crate::numbers::Values::U32($slice) => $body,
            $crate::numbers::Values::I32($slice) => $body,
            $crate::numbers::Values::U64($slice) => $body,
            $crate::numbers::Values::I64($slice) => $body,
            $crate::numbers::Values::F32($slice) => $body,
            $crate::numbers::Values::F64($slice) => $body,
        }
    };
}

/// Evaluates `$body` with `$type` standing for the Rust type of a [`NumberType`].
#[macro_export]
macro_rules! with_number_type {
    ($number_type:expr, $type:ident => $body:expr) => {
        $crate::with_number_type!(@among $number_type, $type => $body;
            U8 u8, I8 i8, U16 u16, I16 i16, U32 u32, I32 i32, U64 u64, I64 i64, F32 f32, F64 f64)
    };
    (@among $number_type:expr, $type:ident => $body:expr; $($variant:ident $number:ty),*) => {
        match $number_type {
            $($crate::numbers::NumberType::$variant => {
                type $type = $number;
                $body
            })*
            #[allow(unreachable_patterns)]
            other => unreachable!("{other:?} is not among the types that can occur"),
        }
    };
}

impl NumberType {
    /// Whether an `f32` holds every value of this type.
    pub fn fits_f32(self) -> bool {
        self.size() <= 2 || self == Self::F32
    }

    /// A value of this type in the fewest digits that read back as it.
    pub fn show(self, value: f64) -> String {
        match (self, value == 0.0 || (1e-5..1e16).contains(&value.abs())) {
            (Self::F32, true) => format!("{}", value as f32),
            (Self::F32, false) => format!("{:e}", value as f32),
            (_, true) => format!("{value}"),
            (_, false) => format!("{value:e}"),
        }
    }

    /// Several values, with commas between.
    pub fn show_all(self, values: &[f64]) -> String {
        values.iter().map(|&value| self.show(value)).collect::<Vec<_>>().join(",")
    }

    /// A value as a grid of this type would hold it. A nodata of `-3.4e38` means the nearest `f32`.
    pub fn round(self, value: f64) -> f64 {
        if self == Self::F32 { f64::from(value as f32) } else { value }
    }
}

impl Values<'_> {
    /// How many numbers there are.
    #[allow(clippy::len_without_is_empty)]
    pub fn len(self) -> usize {
        with_values!(self, values => values.len())
    }

    /// One of the numbers.
    pub fn get(self, index: usize) -> f64 {
        with_values!(self, values => values[index].widen_to_f64())
    }
}
