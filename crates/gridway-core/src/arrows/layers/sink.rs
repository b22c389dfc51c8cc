//! Sinks whose type of number is known only at run time, as it is once the user has chosen the layers.

use std::marker::PhantomData;

use crate::numbers::{Number, NumberType, Values};
use crate::window::Sink;
use crate::{Rect, Result};

/// A [`Sink`] of some type of number.
pub trait NumberSink: Sync {
    /// The only type that it takes.
    fn number_type(&self) -> NumberType;

    /// See [`Sink::write`].
    fn write_values(&self, area: Rect, values: Values<'_>) -> Result<()>;

    /// See [`Sink::prefers_wide`].
    fn prefers_wide_windows(&self) -> bool;
}

/// Makes a [`NumberSink`] of a [`Sink`].
pub struct AnySink<T, S>(pub S, PhantomData<fn(T)>);

impl<T: Number, S: Sink<T>> AnySink<T, S> {
    /// Wraps a sink.
    pub fn new(sink: S) -> Self {
        Self(sink, PhantomData)
    }
}

impl<T: Number, S: Sink<T>> NumberSink for AnySink<T, S> {
    fn number_type(&self) -> NumberType {
        T::TYPE
    }

    fn write_values(&self, area: Rect, values: Values<'_>) -> Result<()> {
        assert_eq!(values.number_type(), T::TYPE, "a layer's sink is made for the layer's type");
        self.0.write(area, bytemuck::cast_slice(values.bytes()))
    }

    fn prefers_wide_windows(&self) -> bool {
        self.0.prefers_wide()
    }
}

impl<T: Number> Sink<T> for &dyn NumberSink {
    fn write(&self, area: Rect, values: &[T]) -> Result<()> {
        self.write_values(area, T::wrap(values))
    }

    fn prefers_wide(&self) -> bool {
        self.prefers_wide_windows()
    }
}

/// Evaluates `$body` with `$type` standing for the Rust type of a layer's [`NumberType`].
#[macro_export]
macro_rules! with_layer_type {
    ($number_type:expr, $type:ident => $body:expr) => {
        $crate::with_number_type!(@among $number_type, $type => $body; U8 u8, U32 u32, U64 u64, F32 f32, F64 f64)
    };
}
