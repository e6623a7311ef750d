//! The problems. The engine never imports this module.

pub mod blizzard;
#[cfg(feature = "cli")]
mod built_in;
#[cfg(feature = "cli")]
mod catalogue;
#[cfg(test)]
mod conformance;
pub mod firestorm;
#[cfg(feature = "cli")]
pub mod folder;
mod simd;

pub use blizzard::Blizzard;
#[cfg(feature = "cli")]
pub use built_in::BuiltIn;
pub use firestorm::Firestorm;

#[cfg(all(test, feature = "cli"))]
pub mod for_tests {
    use crate::problem::Problem;

    pub fn blizzard() -> Problem {
        (super::blizzard::BLIZZARD.problem)().unwrap()
    }

    pub fn firestorm() -> Problem {
        (super::firestorm::FIRESTORM.problem)().unwrap()
    }
}
