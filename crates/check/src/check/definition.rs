//! What one check consists of.

use super::fault::Property;
use super::search::Generator;
use super::settings::Settings;
use super::storage::Codec;

pub struct Check<'a, 'p, T> {
    pub generator: Generator<'a, T>,
    pub property: Property<'p, T>,
    /// `None` if inputs are stored as choices.
    pub codec: Option<Codec<T>>,
    pub settings: Settings,
    /// The path of the function under test.
    pub function: &'static str,
}
