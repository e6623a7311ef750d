//! What one check consists of.

use super::generator::Generator;
use super::judge::Judge;
use super::settings::Settings;
use super::storage::Codec;

pub struct Check<'a, 'p, T: ?Sized> {
    pub generator: Generator<'a, T>,
    pub judge: Judge<'p, T>,
    /// `None` if inputs are stored as choices, or not at all.
    pub codec: Option<Codec<T>>,
    pub settings: Settings,
    /// The path of the function under test.
    pub function: &'static str,
}
