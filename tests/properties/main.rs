//! Properties that proptest draws and shrinks, so that a fault in counterspell's own search cannot hide another.

mod blizzard;
mod firestorm;
mod shrinker;
mod support;
