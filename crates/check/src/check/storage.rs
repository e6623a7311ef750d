//! The two forms in which a failing input can be stored.

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::base::Error;
use crate::tape::values_behind;

/// A failing input is stored as its value, which stays the same whatever becomes of the generator.
#[derive(Clone, Copy, Debug)]
pub struct AsValue;

/// A failing input is stored as the choices behind it. That needs nothing of its type, but holds only for as long as
/// the generator draws the same things in the same order.
#[derive(Clone, Copy, Debug)]
pub struct AsChoices;

/// How inputs of type `T` are stored: [`AsValue`] or [`AsChoices`].
#[diagnostic::on_unimplemented(
    message = "a failing `{T}` cannot be stored",
    note = "derive serde's `Serialize` and `Deserialize` for it, or call `.stored_as_choices()` first"
)]
pub trait Storage<T: ?Sized> {
    #[doc(hidden)]
    fn codec() -> Option<Codec<T>>;
}

/// Gives the choices that a value is drawn from.
pub type Flatten<T> = fn(&Box<T>) -> Option<Vec<i128>>;

/// It takes boxes, since a slice or a `str` has serde's traits only in one.
#[doc(hidden)]
pub struct Codec<T: ?Sized> {
    pub write: fn(&Box<T>) -> Result<String, Error>,
    pub read: fn(&str) -> Result<Box<T>, Error>,
    pub flatten: Flatten<T>,
}

#[diagnostic::do_not_recommend]
impl<T: ?Sized> Storage<T> for AsValue
where
    Box<T>: Serialize + DeserializeOwned,
{
    fn codec() -> Option<Codec<T>> {
        Some(Codec {
            write: to_ron,
            read: from_ron,
            flatten: values_behind,
        })
    }
}

impl<T: ?Sized> Storage<T> for AsChoices {
    fn codec() -> Option<Codec<T>> {
        None
    }
}

/// The limit keeps a file that nests without end from overflowing the stack.
fn options() -> ron::Options {
    ron::Options::default().with_recursion_limit(400)
}

/// On one line if that is short enough to read.
pub fn to_ron<T: Serialize>(value: &T) -> Result<String, Error> {
    let layout = ron::ser::PrettyConfig::new().new_line("\n");
    let written = |depth| options().to_string_pretty(value, layout.clone().depth_limit(depth));
    let mut text = written(0).map_err(Error::new)?;
    if text.len() > 100 {
        text = written(2).map_err(Error::new)?;
    }
    // RON writes a `char` bare, and a bare carriage return would be read back as a line end.
    Ok(text.replace('\r', "\\r"))
}

#[doc(hidden)]
pub fn from_ron<T: DeserializeOwned>(text: &str) -> Result<T, Error> {
    options().from_str(text).map_err(Error::new)
}
