//! Serde's traits for arrays of any length, which serde itself has only up to 32.
//!
//! A *form* says how a type is written and read. Each gives the text and the draws that serde's own would.

use std::fmt;
use std::marker::PhantomData;

use serde::de::{self, DeserializeOwned, SeqAccess, Visitor};
use serde::ser::SerializeTuple;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::arity::{Arguments, Arity, Of, of};
use crate::check::{Codec, Inputs, Storage, from_ron, to_ron};
use crate::tape::values_behind;

pub struct Plain;
pub struct ArrayOf<F>(F);
pub struct ListOf<F>(F);

#[diagnostic::on_unimplemented(
    message = "`same!` cannot draw and store a `{T}`",
    note = "derive `Debug` and serde's `Serialize` and `Deserialize` for a type of your own",
    note = "or wrap the functions in closures that take other types, or give `inputs = counterspell::inputs(…).stored_as_choices()`"
)]
pub trait Form<T> {
    fn write<S: Serializer>(value: &T, serializer: S) -> Result<S::Ok, S::Error>;
    fn read<'de, D: Deserializer<'de>>(deserializer: D) -> Result<T, D::Error>;
}

struct Written<'a, T, F>(&'a T, PhantomData<F>);
struct Read<T, F>(T, PhantomData<F>);

fn written<T, F>(value: &T) -> Written<'_, T, F> {
    Written(value, PhantomData)
}

impl<T, F: Form<T>> Serialize for Written<'_, T, F> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        F::write(self.0, serializer)
    }
}

impl<'de, T, F: Form<T>> Deserialize<'de> for Read<T, F> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Ok(Self(F::read(deserializer)?, PhantomData))
    }
}

#[diagnostic::do_not_recommend]
impl<T: Serialize + DeserializeOwned> Form<T> for Plain {
    fn write<S: Serializer>(value: &T, serializer: S) -> Result<S::Ok, S::Error> {
        value.serialize(serializer)
    }

    fn read<'de, D: Deserializer<'de>>(deserializer: D) -> Result<T, D::Error> {
        T::deserialize(deserializer)
    }
}

impl<T, F: Form<T>> Form<Vec<T>> for ListOf<F> {
    fn write<S: Serializer>(items: &Vec<T>, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(items.iter().map(written::<T, F>))
    }

    fn read<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<T>, D::Error> {
        let items = Vec::<Read<T, F>>::deserialize(deserializer)?;
        Ok(items.into_iter().map(|item| item.0).collect())
    }
}

impl<T, F: Form<T>, const N: usize> Form<[T; N]> for ArrayOf<F> {
    fn write<S: Serializer>(items: &[T; N], serializer: S) -> Result<S::Ok, S::Error> {
        let mut tuple = serializer.serialize_tuple(N)?;
        for item in items {
            tuple.serialize_element(&written::<T, F>(item))?;
        }
        tuple.end()
    }

    fn read<'de, D: Deserializer<'de>>(deserializer: D) -> Result<[T; N], D::Error> {
        let items = deserializer.deserialize_tuple(N, Items::<T, F>(PhantomData))?;
        let length = items.len();
        items
            .try_into()
            .map_err(|_| de::Error::custom(format!("expected {N} items, found {length}")))
    }
}

struct Items<T, F>(PhantomData<(T, F)>);

impl<'de, T, F: Form<T>> Visitor<'de> for Items<T, F> {
    type Value = Vec<T>;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("an array")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Vec<T>, A::Error> {
        let items = std::iter::from_fn(|| items.next_element::<Read<T, F>>().transpose());
        items.map(|item| Ok(item?.0)).collect()
    }
}

/// The form of a check's input, given that of each argument.
pub struct InputForm<N, Forms>(N, Forms);

impl<A, FA: Form<A>> Form<A> for InputForm<Arity<1>, (FA, Plain, Plain, Plain)> {
    fn write<S: Serializer>(value: &A, serializer: S) -> Result<S::Ok, S::Error> {
        FA::write(value, serializer)
    }

    fn read<'de, D: Deserializer<'de>>(deserializer: D) -> Result<A, D::Error> {
        FA::read(deserializer)
    }
}

macro_rules! tuples {
    ($($n:literal: $($index:tt $type:ident $form:ident),* ; $($plain:ident)* ;)*) => {$(
        impl<$($type, $form: Form<$type>),*> Form<($($type),*)> for InputForm<Arity<$n>, ($($form,)* $($plain),*)> {
            fn write<S: Serializer>(value: &($($type),*), serializer: S) -> Result<S::Ok, S::Error> {
                ($(written::<$type, $form>(&value.$index)),*).serialize(serializer)
            }

            fn read<'de, R: Deserializer<'de>>(deserializer: R) -> Result<($($type),*), R::Error> {
                let read = <($(Read<$type, $form>),*)>::deserialize(deserializer)?;
                Ok(($((read.$index).0),*))
            }
        }
    )*};
}

tuples! {
    2: 0 A FA, 1 B FB; Plain Plain;
    3: 0 A FA, 1 B FB, 2 C FC; Plain;
    4: 0 A FA, 1 B FB, 2 C FC, 3 D FD; ;
}

impl<T, const N: usize> Of<[T; N]> {
    pub fn item(self) -> Of<T> {
        of()
    }

    pub fn form<F>(self, of_item: F) -> ArrayOf<F> {
        ArrayOf(of_item)
    }
}

impl<T> Of<Vec<T>> {
    pub fn item(self) -> Of<T> {
        of()
    }

    pub fn form<F>(self, of_item: F) -> ListOf<F> {
        ListOf(of_item)
    }
}

/// A reference inside an argument has no form, and so gets the message of [`Form`].
pub struct Reference;

impl<T: ?Sized> Of<&T> {
    pub fn form<F>(self, _: F) -> Reference {
        Reference
    }
}

impl<T: ?Sized> Of<Option<&T>> {
    pub fn form<F>(self, _: F) -> Reference {
        Reference
    }
}

/// For every type that has no `item` and `form` of its own.
pub trait PlainForm: Sized {
    fn item(self) -> Of<()> {
        of()
    }

    fn form<F>(self, _: F) -> Plain {
        Plain
    }
}

impl<T> PlainForm for Of<T> {}

/// A failing input is stored as its value, in the form `F`.
pub struct InForm<F>(F);

impl<T, F: Form<T>> Storage<T> for InForm<F> {
    fn codec() -> Option<Codec<T>> {
        Some(Codec {
            write: |value| to_ron(&written::<T, F>(value)),
            read: |text| Ok(Box::new(from_ron::<Read<T, F>>(text)?.0)),
            flatten: |value| values_behind(&written::<T, F>(value)),
        })
    }
}

type Formed<N, Forms> = InForm<InputForm<N, Forms>>;

/// Inputs drawn from the types of the arguments.
pub fn drawn<'a, N, A, B, C, D, Forms>(
    _: N,
    _: (Of<A>, Of<B>, Of<C>, Of<D>),
    _: Forms,
) -> Inputs<'a, N::Input, Formed<N, Forms>>
where
    N: Arguments<A, B, C, D>,
    InputForm<N, Forms>: Form<N::Input>,
{
    Inputs::typed(|choices| Box::new(choices.any::<Read<N::Input, InputForm<N, Forms>>>().0))
}
