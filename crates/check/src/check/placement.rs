//! Where in memory a case's slices lie.
//!
//! A fresh allocation is always aligned, so the head of a SIMD loop would never run, and a read past its end would go
//! unseen. So each case says where its slices are to be copied to. `memory.rs` does the copying.

use serde::{Deserialize, Serialize};

use crate::base::message::count;
use crate::tape::Entropy;

/// Offsets count from a multiple of this, the widest vector register.
pub const BLOCK: usize = 64;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Place {
    /// So many bytes past a multiple of [`BLOCK`], or as near below that as the type's alignment allows.
    Offset(u8),
    /// It ends where an unreadable page starts.
    BeforeGuard,
    /// It starts where an unreadable page ends.
    AfterGuard,
}

/// One place for each argument.
pub type Placement = [Place; 4];

pub const ALIGNED: Placement = [Place::Offset(0); 4];

impl Place {
    fn draw(entropy: &mut Entropy) -> Self {
        match entropy.below(16) {
            0 | 1 => Self::BeforeGuard,
            2 => Self::AfterGuard,
            3..6 => Self::Offset(0),
            _ => Self::Offset(entropy.below(BLOCK) as u8),
        }
    }

    /// The places to try instead, the simplest first.
    pub fn simpler(self) -> impl Iterator<Item = Self> {
        let offsets = [0, 1, 2, 4, 8, 16, 32].into_iter();
        let lower = move |&offset: &u8| !matches!(self, Self::Offset(own) if own <= offset);
        offsets.filter(lower).map(Self::Offset)
    }
}

pub fn draw(entropy: &mut Entropy) -> Placement {
    // Code for two slices often has a path for when both are aligned alike.
    if entropy.chance(30) {
        return [Place::draw(entropy); 4];
    }
    [(); 4].map(|()| Place::draw(entropy))
}

/// One line for each argument that is not simply aligned.
pub fn describe(placement: Placement) -> Vec<String> {
    let described = (1..).zip(placement).filter_map(|(number, place)| {
        let place = match place {
            Place::Offset(0) => return None,
            Place::Offset(bytes) => format!(
                "starts {} past a multiple of {BLOCK}",
                count(bytes.into(), "byte")
            ),
            Place::BeforeGuard => "ends where an unreadable page starts".to_owned(),
            Place::AfterGuard => "starts where an unreadable page ends".to_owned(),
        };
        Some(format!("argument {number} {place}"))
    });
    described.collect()
}
