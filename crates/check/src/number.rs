//! The types of number that [`Choices`](crate::Choices) can draw.

use crate::tape::{Draw, Kind, Label, Recorder};

/// Any of Rust's integer types.
pub trait Integer: Copy + PartialOrd {
    #[doc(hidden)]
    fn draw(recorder: &mut Recorder, label: Label, low: Self, high: Self) -> Self;
}

macro_rules! integers {
    ($($type:ty),*) => {$(
        impl Integer for $type {
            fn draw(recorder: &mut Recorder, label: Label, low: Self, high: Self) -> Self {
                recorder.draw(Draw::new(label, Kind::Integer, low as i128, high as i128)) as Self
            }
        }
    )*};
}

integers!(i8, i16, i32, i64, i128, isize, u8, u16, u32, u64, usize);

impl Integer for u128 {
    fn draw(recorder: &mut Recorder, label: Label, low: Self, high: Self) -> Self {
        recorder.unsigned(label, low, high)
    }
}

/// `f32` or `f64`.
pub trait Float: Copy + PartialOrd + Into<f64> {
    #[doc(hidden)]
    const KIND: Kind;
    #[doc(hidden)]
    fn from_double(double: f64) -> Self;
}

impl Float for f32 {
    const KIND: Kind = Kind::Single;

    fn from_double(double: f64) -> Self {
        double as f32
    }
}

impl Float for f64 {
    const KIND: Kind = Kind::Double;

    fn from_double(double: f64) -> Self {
        double
    }
}
