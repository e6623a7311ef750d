//! One input of a problem.

use std::any::Any;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::{Arc, OnceLock};

use counterspell_check::internal::Error;

use super::problem::Size;
use super::span::Span;
use super::test_settings::TestSettings;
use super::text;

/// What a source knows of a case: its values, the draws behind it, or only its text.
pub trait Form: Send + Sync {
    /// The case in the judge's exact layout.
    fn write(&self) -> String;

    /// The same, if the form holds it already.
    fn text(&self) -> Option<&str> {
        None
    }

    /// `None` if it is that of its text.
    fn size(&self) -> Option<Size> {
        None
    }

    /// `None` if they are those of its text.
    fn dimensions(&self) -> Option<String> {
        None
    }

    fn spans(&self, text: &str) -> Vec<Span> {
        vec![text::span(text::values(text))]
    }
}

trait AnyForm: Form + Any {}

impl<F: Form + Any> AnyForm for F {}

impl Form for String {
    fn write(&self) -> String {
        self.clone()
    }

    fn text(&self) -> Option<&str> {
        Some(self)
    }
}

/// Its text and its right answer are made when first needed. Clones share both.
#[derive(Clone)]
pub struct Case(Arc<Shared<dyn AnyForm>>);

struct Shared<F: ?Sized> {
    text: OnceLock<String>,
    answer: OnceLock<Result<String, Error>>,
    settings: OnceLock<Arc<TestSettings>>,
    form: F,
}

impl Case {
    pub fn new(form: impl Form + 'static) -> Self {
        Self(Arc::new(Shared {
            text: OnceLock::new(),
            answer: OnceLock::new(),
            settings: OnceLock::new(),
            form,
        }))
    }

    /// `None` if it is in another form.
    pub fn form<F: Form + 'static>(&self) -> Option<&F> {
        (&self.0.form as &dyn Any).downcast_ref()
    }

    pub fn text(&self) -> &str {
        let Shared { text, form, .. } = &*self.0;
        form.text()
            .unwrap_or_else(|| text.get_or_init(|| form.write()))
    }

    /// Its place in the shrinker's order.
    pub fn size(&self) -> Size {
        let own = self.0.form.size();
        own.unwrap_or_else(|| text::size(self.text()))
    }

    /// Such as `N = 5, M = 1`.
    pub fn dimensions(&self) -> String {
        let own = self.0.form.dimensions();
        own.unwrap_or_else(|| text::dimensions(self.text()))
    }

    /// How far each of its limited quantities goes.
    pub fn spans(&self) -> Vec<Span> {
        self.0.form.spans(self.text())
    }

    /// Tells cases apart without keeping their text.
    pub fn fingerprint(&self) -> u64 {
        let mut hasher = DefaultHasher::new();
        self.text().hash(&mut hasher);
        hasher.finish()
    }

    /// `None` unless it is a test of a package that has such settings.
    pub fn settings(&self) -> Option<&Arc<TestSettings>> {
        self.0.settings.get()
    }

    pub fn with_settings(self, settings: Option<&Arc<TestSettings>>) -> Self {
        if let Some(own) = settings {
            self.0.settings.get_or_init(|| own.clone());
        }
        self
    }

    pub fn known_answer(&self) -> Option<&str> {
        self.0.answer.get()?.as_deref().ok()
    }

    /// The right answer, which `find` is asked for at most once.
    pub fn answer_by(&self, find: impl FnOnce() -> Result<String, Error>) -> Result<&str, Error> {
        let answer = self.0.answer.get_or_init(find);
        answer.as_deref().map_err(Error::clone)
    }

    /// Saves the reference a run, when the right answer is known from elsewhere.
    pub fn set_answer(&self, answer: String) {
        self.0.answer.get_or_init(|| Ok(answer));
    }
}
