//! The way back from a value to the choices that `typed.rs` would make it of, so that an example can be mutated.

use serde::de::value::Error;
use serde::ser::{self, Serialize};

use super::{characters, floats};

/// What [`Source::Values`](super::Source::Values) needs. A type with traits written by hand may read them otherwise.
pub fn values_behind<T: Serialize + ?Sized>(value: &T) -> Option<Vec<i128>> {
    let mut values = Values(Vec::new());
    value.serialize(&mut values).ok().map(|()| values.0)
}

struct Values(Vec<i128>);

/// The parts of a value. Those of a list or a map are counted at `length`.
struct Parts<'v> {
    values: &'v mut Values,
    length: Option<usize>,
}

type Done = Result<(), Error>;

impl Values {
    fn push(&mut self, value: impl Into<i128>) -> Done {
        self.0.push(value.into());
        Ok(())
    }

    fn fields(&mut self, variant: Option<u32>) -> Result<Parts<'_>, Error> {
        self.0.extend(variant.map(i128::from));
        Ok(Parts {
            values: self,
            length: None,
        })
    }

    fn list(&mut self) -> Result<Parts<'_>, Error> {
        self.0.push(0);
        Ok(Parts {
            length: Some(self.0.len() - 1),
            values: self,
        })
    }
}

impl Parts<'_> {
    fn part<T: Serialize + ?Sized>(&mut self, part: &T) -> Done {
        if let Some(length) = self.length {
            self.values.0[length] += 1;
        }
        part.serialize(&mut *self.values)
    }
}

macro_rules! integers {
    ($($serialize:ident $type:ty),*) => {$(
        fn $serialize(self, value: $type) -> Done {
            self.push(value)
        }
    )*};
}

impl<'v> ser::Serializer for &'v mut Values {
    type Ok = ();
    type Error = Error;
    type SerializeSeq = Parts<'v>;
    type SerializeTuple = Parts<'v>;
    type SerializeTupleStruct = Parts<'v>;
    type SerializeTupleVariant = Parts<'v>;
    type SerializeMap = Parts<'v>;
    type SerializeStruct = Parts<'v>;
    type SerializeStructVariant = Parts<'v>;

    integers!(
        serialize_bool bool, serialize_i8 i8, serialize_i16 i16, serialize_i32 i32, serialize_i64 i64,
        serialize_i128 i128, serialize_u8 u8, serialize_u16 u16, serialize_u32 u32, serialize_u64 u64
    );

    fn is_human_readable(&self) -> bool {
        false
    }

    fn serialize_u128(self, value: u128) -> Done {
        self.push((value >> 127) as i128)?;
        self.push(value as i128 & i128::MAX)
    }

    fn serialize_f32(self, value: f32) -> Done {
        self.serialize_f64(value.into())
    }

    fn serialize_f64(self, value: f64) -> Done {
        self.push(floats::to_value(value))
    }

    fn serialize_char(self, value: char) -> Done {
        self.push(characters::position_of(value))
    }

    fn serialize_str(self, value: &str) -> Done {
        self.collect_seq(value.chars())
    }

    fn serialize_bytes(self, value: &[u8]) -> Done {
        self.collect_seq(value)
    }

    fn serialize_none(self) -> Done {
        self.push(0)
    }

    fn serialize_some<T: Serialize + ?Sized>(self, value: &T) -> Done {
        self.fields(Some(1))?.part(value)
    }

    fn serialize_unit(self) -> Done {
        Ok(())
    }

    fn serialize_unit_struct(self, _: &str) -> Done {
        Ok(())
    }

    fn serialize_unit_variant(self, _: &str, variant: u32, _: &str) -> Done {
        self.push(variant)
    }

    fn serialize_newtype_struct<T: Serialize + ?Sized>(self, _: &str, value: &T) -> Done {
        value.serialize(self)
    }

    fn serialize_newtype_variant<T: Serialize + ?Sized>(
        self,
        _: &str,
        variant: u32,
        _: &str,
        value: &T,
    ) -> Done {
        self.fields(Some(variant))?.part(value)
    }

    fn serialize_seq(self, _: Option<usize>) -> Result<Parts<'v>, Error> {
        self.list()
    }

    fn serialize_map(self, _: Option<usize>) -> Result<Parts<'v>, Error> {
        self.list()
    }

    fn serialize_tuple(self, _: usize) -> Result<Parts<'v>, Error> {
        self.fields(None)
    }

    fn serialize_tuple_struct(self, _: &str, _: usize) -> Result<Parts<'v>, Error> {
        self.fields(None)
    }

    fn serialize_struct(self, _: &str, _: usize) -> Result<Parts<'v>, Error> {
        self.fields(None)
    }

    fn serialize_tuple_variant(
        self,
        _: &str,
        variant: u32,
        _: &str,
        _: usize,
    ) -> Result<Parts<'v>, Error> {
        self.fields(Some(variant))
    }

    fn serialize_struct_variant(
        self,
        _: &str,
        variant: u32,
        _: &str,
        _: usize,
    ) -> Result<Parts<'v>, Error> {
        self.fields(Some(variant))
    }
}

macro_rules! parts {
    ($($kind:ident $serialize:ident($($name:ty)?)),*) => {$(
        impl ser::$kind for Parts<'_> {
            type Ok = ();
            type Error = Error;

            fn $serialize<T: Serialize + ?Sized>(&mut self, $(_: $name,)? part: &T) -> Done {
                self.part(part)
            }

            fn end(self) -> Done {
                Ok(())
            }
        }
    )*};
}

parts!(
    SerializeSeq serialize_element(), SerializeTuple serialize_element(), SerializeTupleStruct serialize_field(),
    SerializeTupleVariant serialize_field(), SerializeStruct serialize_field(&str),
    SerializeStructVariant serialize_field(&str)
);

impl ser::SerializeMap for Parts<'_> {
    type Ok = ();
    type Error = Error;

    fn serialize_key<T: Serialize + ?Sized>(&mut self, key: &T) -> Done {
        self.part(key)
    }

    fn serialize_value<T: Serialize + ?Sized>(&mut self, value: &T) -> Done {
        value.serialize(&mut *self.values)
    }

    fn end(self) -> Done {
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use super::*;
    use crate::tape::{Bias, Entropy, Label, Recorder, Source, draw_value};

    #[derive(Debug, serde::Serialize, serde::Deserialize)]
    enum Shape {
        Dot,
        Round(u128),
        Line(f32, Option<char>),
        Named { names: BTreeMap<i8, String> },
    }

    #[test]
    fn the_values_behind_a_value_make_it_again() {
        for seed in 0..200 {
            let mut entropy = Entropy::new(&[], seed);
            let bias = Box::new(Bias::new(&mut entropy));
            let drawn = &mut Recorder::new(Source::Biased(bias), entropy);
            let value: (Vec<Shape>, [bool; 2]) = draw_value(drawn, Label(0)).unwrap();
            let again = &mut Recorder::of_values(values_behind(&value).unwrap());
            let again: (Vec<Shape>, [bool; 2]) = draw_value(again, Label(0)).unwrap();
            assert_eq!(format!("{again:?}"), format!("{value:?}"));
        }
    }
}
