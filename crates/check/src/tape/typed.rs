//! Draws a value of any type that serde can deserialize.
//!
//! A derived `Deserialize` asks for each field by its type: a number, a list, one of these variants. That is a
//! generator already, and this `Deserializer` answers it with draws.
//!
//! A recursive type must end. Once a value is deep or large enough, lists are empty, options are `None`, and an enum
//! takes the variant that has least often been seen to hold that enum again.

use std::collections::BTreeMap;

use serde::de::value::Error;
use serde::de::{self, DeserializeOwned, DeserializeSeed, IntoDeserializer, Visitor};

use super::entry::{Draw, Kind, Label, UNBOUNDED};
use super::recorder::{OpenList, Recorder, Source};

/// Serde's own arrays have at most so many items.
const MOST_FIELDS: usize = 32;

/// Fails if the type refuses what was drawn, as a `NonZeroU8` refuses 0.
pub fn draw_value<T: DeserializeOwned>(recorder: &mut Recorder, label: Label) -> Result<T, Error> {
    let (most_depth, nodes_left) = match recorder.source {
        Source::Biased(_) => (
            recorder.entropy.pick(&[1, 2, 2, 3, 3, 4, 5, 8, 24]),
            recorder.entropy.pick(&[4, 12, 12, 40, 40, 200]),
        ),
        _ => (24, 200),
    };
    T::deserialize(&mut Drawer {
        recorder,
        label,
        open: Vec::new(),
        recursions: BTreeMap::new(),
        most_depth,
        nodes_left,
    })
}

struct Drawer<'r, 'a> {
    recorder: &'r mut Recorder<'a>,
    /// Names the field that is being drawn.
    label: Label,
    /// The named types that the field is inside, each with its variant.
    open: Vec<(Label, usize)>,
    /// How often each variant of each type has held that type again.
    recursions: BTreeMap<(Label, usize), usize>,
    most_depth: usize,
    nodes_left: usize,
}

impl Drawer<'_, '_> {
    #[inline(always)]
    fn integer(&mut self, low: i128, high: i128) -> i128 {
        let label = self.label.with(high.count_ones() as usize);
        self.recorder
            .draw(Draw::new(label, Kind::Integer, low, high))
    }

    fn float(&mut self, kind: Kind) -> f64 {
        self.recorder.float(Draw::float(
            self.label,
            kind,
            f64::NEG_INFINITY,
            f64::INFINITY,
        ))
    }

    /// How many values of type `name` the field is inside.
    fn depth_in(&self, name: Label) -> usize {
        self.open.iter().filter(|open| open.0 == name).count()
    }

    /// Whether a value of type `name` that starts here must be as small as it can.
    fn must_end(&self, depth: usize) -> bool {
        depth > 0 && (depth >= self.most_depth || self.nodes_left == 0)
    }

    fn may_grow(&self) -> bool {
        !self
            .open
            .last()
            .is_some_and(|open| self.must_end(self.depth_in(open.0) - 1))
    }

    fn note_recursion(&mut self, name: Label) {
        if let Some(&outer) = self.open.iter().rfind(|open| open.0 == name) {
            self.nodes_left = self.nodes_left.saturating_sub(1);
            *self.recursions.entry(outer).or_default() += 1;
        }
    }

    /// Draws the inside of a named type, whose entry is already entered. Its fields have the same labels wherever it
    /// stands, so that the shrinker can put a subtree in the place of its ancestor.
    fn inside<T>(&mut self, name: Label, variant: usize, draw: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.label, name);
        self.open.push((name, variant));
        let value = draw(self);
        self.open.pop();
        self.label = outer;
        self.recorder.leave();
        value
    }

    fn named<T>(&mut self, name: &str, draw: impl FnOnce(&mut Self) -> T) -> T {
        let name = Label::named(name);
        self.note_recursion(name);
        self.recorder.enter_group(name);
        self.inside(name, 0, draw)
    }

    fn list<T>(&mut self, visit: impl FnOnce(&mut Items) -> T) -> T {
        let (outer, may_grow) = (self.label, self.may_grow());
        let list =
            self.recorder
                .open_list(Draw::new(outer, Kind::List, 0, UNBOUNDED), false, may_grow);
        let mut items = Items {
            label: outer.with(0),
            list,
            drawer: self,
        };
        let value = visit(&mut items);
        let list = items.list;
        self.recorder.close_list(list);
        self.label = outer;
        value
    }
}

macro_rules! integers {
    ($($deserialize:ident $visit:ident $type:ty),*) => {$(
        fn $deserialize<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
            visitor.$visit(self.integer(<$type>::MIN.into(), <$type>::MAX.into()) as $type)
        }
    )*};
}

impl<'de> de::Deserializer<'de> for &mut Drawer<'_, '_> {
    type Error = Error;

    integers!(
        deserialize_i8 visit_i8 i8, deserialize_i16 visit_i16 i16, deserialize_i32 visit_i32 i32,
        deserialize_i64 visit_i64 i64, deserialize_i128 visit_i128 i128, deserialize_u8 visit_u8 u8,
        deserialize_u16 visit_u16 u16, deserialize_u32 visit_u32 u32, deserialize_u64 visit_u64 u64
    );

    serde::forward_to_deserialize_any!(identifier ignored_any);

    fn deserialize_any<V: Visitor<'de>>(self, _: V) -> Result<V::Value, Error> {
        Err(de::Error::custom(
            "the type does not say what it holds, as with serde's `untagged`, `tag` and `flatten`; draw it with `inputs`",
        ))
    }

    /// Addresses and the like then ask for numbers, and not for text that must parse.
    fn is_human_readable(&self) -> bool {
        false
    }

    fn deserialize_u128<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_u128(self.recorder.unsigned(self.label, 0, u128::MAX))
    }

    fn deserialize_bool<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_bool(self.integer(0, 1) == 1)
    }

    fn deserialize_f32<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_f32(self.float(Kind::Single) as f32)
    }

    fn deserialize_f64<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_f64(self.float(Kind::Double))
    }

    fn deserialize_char<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_char(self.recorder.character(self.label))
    }

    fn deserialize_str<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        self.deserialize_string(visitor)
    }

    fn deserialize_string<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_string(
            self.recorder
                .text(Draw::new(self.label, Kind::List, 0, UNBOUNDED)),
        )
    }

    fn deserialize_bytes<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        self.deserialize_byte_buf(visitor)
    }

    fn deserialize_byte_buf<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_byte_buf(de::Deserialize::deserialize(self)?)
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        let draw = Draw::new(self.label, Kind::Integer, 0, 1);
        let is_some = if self.may_grow() {
            self.recorder.draw(draw)
        } else {
            self.recorder.force(draw, 0)
        };
        if is_some == 0 {
            return visitor.visit_none();
        }
        self.recorder.enter();
        let outer = std::mem::replace(&mut self.label, draw.label);
        let value = visitor.visit_some(&mut *self);
        self.label = outer;
        self.recorder.leave();
        value
    }

    fn deserialize_unit<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_unit()
    }

    fn deserialize_unit_struct<V: Visitor<'de>>(
        self,
        _: &'static str,
        visitor: V,
    ) -> Result<V::Value, Error> {
        visitor.visit_unit()
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(
        self,
        name: &'static str,
        visitor: V,
    ) -> Result<V::Value, Error> {
        self.named(name, |drawer| visitor.visit_newtype_struct(drawer))
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        self.list(|items| visitor.visit_seq(items))
    }

    fn deserialize_map<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        self.list(|items| visitor.visit_map(items))
    }

    fn deserialize_tuple<V: Visitor<'de>>(
        self,
        count: usize,
        visitor: V,
    ) -> Result<V::Value, Error> {
        let outer = self.label;
        let value = visitor.visit_seq(Fields {
            label: outer,
            next: 0,
            count,
            drawer: self,
        });
        self.label = outer;
        value
    }

    fn deserialize_tuple_struct<V: Visitor<'de>>(
        self,
        name: &'static str,
        count: usize,
        visitor: V,
    ) -> Result<V::Value, Error> {
        self.named(name, |drawer| drawer.deserialize_tuple(count, visitor))
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        name: &'static str,
        fields: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Error> {
        self.deserialize_tuple_struct(name, fields.len(), visitor)
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        name: &'static str,
        variants: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Error> {
        let label = Label::named(name);
        self.note_recursion(label);
        let recursions = |variant: &usize| self.recursions.get(&(label, *variant));
        let Some(ending) = (0..variants.len()).min_by_key(recursions) else {
            return Err(de::Error::custom(format!(
                "the enum {name} has no variants"
            )));
        };
        let draw = Draw::new(label, Kind::Integer, 0, variants.len() as i128 - 1);
        let variant = if self.must_end(self.depth_in(label)) {
            self.recorder.force(draw, ending as i128)
        } else {
            self.recorder.draw_or(draw, ending as i128)
        } as usize;
        self.recorder.enter();
        // By name, since serde lists a variant's aliases among the variants.
        self.inside(label, variant, |drawer| {
            visitor.visit_enum(Variant {
                name: variants[variant],
                drawer,
            })
        })
    }
}

/// The items of a list, or the entries of a map.
struct Items<'d, 'r, 'a> {
    drawer: &'d mut Drawer<'r, 'a>,
    list: OpenList,
    label: Label,
}

impl Items<'_, '_, '_> {
    fn part<'de, S: DeserializeSeed<'de>>(
        &mut self,
        index: usize,
        seed: S,
    ) -> Result<S::Value, Error> {
        self.drawer.label = self.label.with(index);
        seed.deserialize(&mut *self.drawer)
    }
}

impl<'de> de::SeqAccess<'de> for Items<'_, '_, '_> {
    type Error = Error;

    fn next_element_seed<S: DeserializeSeed<'de>>(
        &mut self,
        seed: S,
    ) -> Result<Option<S::Value>, Error> {
        if !self.drawer.recorder.enter_item(&mut self.list) {
            return Ok(None);
        }
        let item = self.part(0, seed);
        self.drawer.recorder.leave();
        item.map(Some)
    }
}

impl<'de> de::MapAccess<'de> for Items<'_, '_, '_> {
    type Error = Error;

    fn next_key_seed<S: DeserializeSeed<'de>>(
        &mut self,
        seed: S,
    ) -> Result<Option<S::Value>, Error> {
        if !self.drawer.recorder.enter_item(&mut self.list) {
            return Ok(None);
        }
        self.part(0, seed).map(Some)
    }

    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<S::Value, Error> {
        let value = self.part(1, seed);
        self.drawer.recorder.leave();
        value
    }
}

/// The fields of a struct, a tuple or an array.
struct Fields<'d, 'r, 'a> {
    drawer: &'d mut Drawer<'r, 'a>,
    label: Label,
    next: usize,
    count: usize,
}

impl<'de> de::SeqAccess<'de> for Fields<'_, '_, '_> {
    type Error = Error;

    fn next_element_seed<S: DeserializeSeed<'de>>(
        &mut self,
        seed: S,
    ) -> Result<Option<S::Value>, Error> {
        if self.next == self.count {
            return Ok(None);
        }
        // The first field has the label of a variant's only field, so `Get(key)` and `Put(key, value)` draw keys alike.
        // The items of a long array all have it, so that they keep to one style and shrink together.
        self.drawer.label = if self.next == 0 || self.count > MOST_FIELDS {
            self.label
        } else {
            self.label.with(self.next)
        };
        self.next += 1;
        seed.deserialize(&mut *self.drawer).map(Some)
    }
}

struct Variant<'d, 'r, 'a> {
    drawer: &'d mut Drawer<'r, 'a>,
    name: &'static str,
}

impl<'de> de::EnumAccess<'de> for Variant<'_, '_, '_> {
    type Error = Error;
    type Variant = Self;

    fn variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Result<(S::Value, Self), Error> {
        Ok((seed.deserialize(self.name.into_deserializer())?, self))
    }
}

impl<'de> de::VariantAccess<'de> for Variant<'_, '_, '_> {
    type Error = Error;

    fn unit_variant(self) -> Result<(), Error> {
        Ok(())
    }

    fn newtype_variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Result<S::Value, Error> {
        seed.deserialize(self.drawer)
    }

    fn tuple_variant<V: Visitor<'de>>(self, count: usize, visitor: V) -> Result<V::Value, Error> {
        de::Deserializer::deserialize_tuple(self.drawer, count, visitor)
    }

    fn struct_variant<V: Visitor<'de>>(
        self,
        fields: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Error> {
        self.tuple_variant(fields.len(), visitor)
    }
}
