//! The order in which characters count as simpler: `a` first, all of ASCII before anything else.

const ASCII: &[u8; 128] = b"abcdefghijklmnopqrstuvwxyz0123456789 ABCDEFGHIJKLMNOPQRSTUVWXYZ\
    !\"#$%&'()*+,-./:;<=>?@[\\]^_`{|}~\n\t\r\
    \0\x01\x02\x03\x04\x05\x06\x07\x08\x0b\x0c\x0e\x0f\x10\x11\x12\x13\x14\x15\x16\x17\x18\x19\x1a\x1b\x1c\x1d\x1e\x1f\x7f";

const POSITIONS: [u8; 128] = {
    let (mut positions, mut position) = ([0; 128], 0);
    while position < 128 {
        positions[ASCII[position as usize] as usize] = position;
        position += 1;
    }
    positions
};

const SURROGATES: i128 = 0x800;
const FIRST_SURROGATE: i128 = 0xd800;

/// The position of the last character.
pub const LAST: i128 = char::MAX as i128 - SURROGATES;

pub fn at(position: i128) -> char {
    let code = match position {
        0..128 => ASCII[position as usize].into(),
        ..FIRST_SURROGATE => position,
        _ => position + SURROGATES,
    };
    char::from_u32(code as u32).unwrap_or(char::MAX)
}

pub fn position_of(character: char) -> i128 {
    match character as i128 {
        code @ 0..128 => POSITIONS[code as usize].into(),
        code @ ..FIRST_SURROGATE => code,
        code => code - SURROGATES,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_character_has_one_position() {
        assert!((0..=LAST).all(|position| position_of(at(position)) == position));
        assert_eq!((at(0), at(LAST)), ('a', char::MAX));
    }
}
