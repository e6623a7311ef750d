//! Characters that provoke faults, in the classes that programs treat alike.

use super::lengths::length_in;
use super::numbers;
use crate::tape::characters;
use crate::tape::entropy::Entropy;
use crate::tape::entry::{Draw, Kind, Label};

const CLASSES: [&str; 20] = [
    "ab",
    "abc",
    "abcdefghijklmnopqrstuvwxyz",
    // Letters in both cases, and their neighbours in ASCII.
    "aAbBzZ",
    "aAzZ@[`{/:09_",
    "0123456789",
    "0019-+.",
    " ",
    " \t\n\r",
    "\r\n",
    // White space on which definitions differ.
    "\u{b}\u{c}\u{1c}\u{85}\u{a0}\u{2003}\u{2028}\u{3000}\u{200b}\u{feff}",
    "()[]{}<>",
    "\"'\\,;",
    "./*?-_%&=#:+",
    "!\"#$%&'()*+,-./:;<=>?@[\\]^_`{|}~",
    "\0\u{1}\u{1b}\u{1f}\u{7f}",
    // Two, three and four bytes in UTF-8.
    "éÉñяЯ한글中€😀𝒳",
    // Those whose other case has another length, combining marks, and digits beyond ASCII.
    "ßİıſKΣςǅﬁ\u{301}\u{200d}²٣Ⅷ",
    // The first and last of each length in UTF-8, and those beside the surrogates.
    "\u{7f}\u{80}\u{ff}\u{100}\u{7ff}\u{800}\u{d7ff}\u{e000}\u{fffd}\u{ffff}\u{10000}\u{10ffff}",
    // An empty class stands for every character.
    "",
];

/// Characters that Unicode's rules treat together. Those of one class form clusters and words when they are mixed.
const SCRIPTS: [&str; 9] = [
    // Marks that extend a letter, with different combining classes.
    "ae\u{300}\u{301}\u{323}\u{345}\u{20e3}\u{fe0f}\u{200c}",
    // Emoji, their joiner and their modifiers.
    "👩❤\u{200d}\u{200d}\u{1f3fd}\u{fe0f}\u{e0067}",
    // Regional indicators, which pair up.
    "\u{1f1e6}\u{1f1f0}\u{1f1f7}",
    // Hangul's three kinds of letter, and its two kinds of syllable.
    "\u{1100}\u{1161}\u{11a8}가각",
    // Consonants, the sign that joins them, spacing marks, and signs that attach to what follows.
    "कष\u{94d}\u{94d}\u{93e}\u{93c}ก\u{e33}\u{600}\u{110bd}",
    // Right-to-left letters and digits, and the controls of direction.
    "אבال٣\u{200e}\u{200f}\u{202e}\u{202c}\u{2066}\u{2069}",
    // What may stand inside a word or a number.
    "a1'’·.,:_‿\u{ad}\u{2060}ア",
    // Wide, half-width and compatibility forms.
    "Ａ１ｱ\u{ff9e}\u{212b}Å\u{fdfa}½。",
    // Every line break.
    "\n\r\u{b}\u{c}\u{85}\u{2028}\u{2029}",
];

/// What UTF-8 forbids: a sequence cut short, a stray tail, a long form, a surrogate, and a code beyond the last.
const MALFORMED: [&[u8]; 8] = [
    b"\xc3",
    b"\xe2\x82",
    b"\xf0\x9f\x98",
    b"\x80",
    b"\xc0\x80",
    b"\xe0\x9f\xbf",
    b"\xed\xa0\x80",
    b"\xf4\x90\x80\x80",
];

/// Stretches that formats give a meaning to, and that single characters seldom add up to.
const TOKENS: [&str; 24] = [
    "\r\n", "\n\n", "  ", "..", "../", "./", "//", "\\\\", "\\\"", "\\n", "\"\"", "%20", "%",
    "&amp;", "&", "--", "==", "0x", "00", "1e3", ", ", "{}", "/*", "*/",
];

#[derive(Clone, Copy)]
enum Class {
    Listed(&'static str),
    /// This character and the next few, whose encodings start alike.
    From(char),
    Token(&'static str),
    Numbers,
    /// Only bytes can hold it.
    Malformed,
}

impl Class {
    fn new(is_encoded: bool, entropy: &mut Entropy) -> Self {
        match entropy.below(33) {
            28..32 => Self::Listed(entropy.pick(&SCRIPTS)),
            32 if is_encoded => Self::Malformed,
            0 | 1 => Self::From(of_class(entropy.pick(&CLASSES[16..]), entropy)),
            2..5 => Self::Token(entropy.pick(&TOKENS)),
            5 | 6 => Self::Numbers,
            _ => Self::Listed(entropy.pick(&CLASSES)),
        }
    }
}

/// Text from up to three classes, of which the first is the commonest.
pub struct Text {
    classes: [Class; 3],
    /// Whether it is given out as the bytes of its UTF-8.
    is_encoded: bool,
    /// What is left of the last stretch, its next value last.
    rest: Vec<i128>,
}

impl Text {
    pub fn new(is_encoded: bool, entropy: &mut Entropy) -> Self {
        let mut classes = [(); 3].map(|()| Class::new(is_encoded, entropy));
        if entropy.chance(35) {
            classes[0] = Class::Listed(entropy.pick(&CLASSES[..3]));
        }
        match entropy.below(4) {
            0 if !matches!(classes[0], Class::Token(_)) => classes = [classes[0]; 3],
            1 => classes[2] = classes[1],
            _ => {}
        }
        Self {
            classes,
            is_encoded,
            rest: Vec::new(),
        }
    }

    pub fn next(&mut self, entropy: &mut Entropy) -> i128 {
        if self.rest.is_empty() {
            let mut buffer = [0; 4];
            match self.classes[entropy.pick(&[0, 0, 1, 2])] {
                Class::Listed(class) => {
                    self.plan(of_class(class, entropy).encode_utf8(&mut buffer))
                }
                Class::From(first) => {
                    let character = char::from_u32(first as u32 + entropy.pick(&[0, 0, 1, 2, 64]))
                        .unwrap_or(first);
                    self.plan(character.encode_utf8(&mut buffer));
                }
                Class::Token(token) => self.plan(token),
                Class::Numbers => self.plan(&number(entropy)),
                Class::Malformed => {
                    let bytes = entropy.pick(&MALFORMED).iter().rev();
                    self.rest.extend(bytes.map(|&byte| i128::from(byte)));
                }
            }
        }
        self.rest.pop().unwrap_or(0)
    }

    fn plan(&mut self, stretch: &str) {
        if self.is_encoded {
            self.rest.extend(stretch.bytes().rev().map(i128::from));
        } else {
            self.rest
                .extend(stretch.chars().rev().map(characters::position_of));
        }
    }
}

/// A character that is easily taken for this one: its other case, its neighbour, or one with the same low byte.
pub fn near(character: char, entropy: &mut Entropy) -> char {
    let other_case = character
        .to_uppercase()
        .chain(character.to_lowercase())
        .find(|&other| other != character);
    let neighbour = char::from_u32(character as u32 ^ entropy.pick(&[1, 1, 1, 0x20, 0x80, 0x100]));
    other_case
        .filter(|_| entropy.chance(50))
        .or(neighbour)
        .unwrap_or(character)
}

fn of_class(class: &str, entropy: &mut Entropy) -> char {
    if !class.is_empty() && class.is_ascii() {
        return entropy.pick(class.as_bytes()).into();
    }
    class
        .chars()
        .nth(entropy.below(class.chars().count()))
        .unwrap_or_else(|| {
            let last = entropy.pick(&[0x7f, 0x7f, 0xff, 0x7ff, 0xffff, characters::LAST]);
            characters::at(entropy.wide(last as u128) as i128)
        })
}

pub fn any(entropy: &mut Entropy) -> char {
    let classes: &[&str] = if entropy.chance(15) {
        &SCRIPTS
    } else {
        &CLASSES
    };
    of_class(entropy.pick(classes), entropy)
}

/// A number as text, often at or just past the limit of a machine integer, or of the whole numbers that a float holds.
pub fn number(entropy: &mut Entropy) -> String {
    let limit = 1i128 << entropy.pick(&[7, 8, 15, 16, 24, 31, 32, 53, 63, 64]);
    let number = numbers::any(
        &Draw::new(Label::default(), Kind::Integer, -limit - 1, limit + 1),
        &[],
        entropy,
    );
    let number = match entropy.below(4) {
        0 => limit + entropy.pick(&[-1, 0, 1]),
        1 => -limit + entropy.pick(&[-1, 0]),
        _ => number,
    };
    let prefix = if number < 0 {
        ""
    } else {
        entropy.pick(&["", "", "", "", "+", "0", "-", " "])
    };
    let suffix = match entropy.below(12) {
        0 | 1 => entropy.pick(&["0", ".5", " ", ".", ".0"]).to_owned(),
        2 => format!(".{}", entropy.below(1000)),
        3 => format!(
            "e{}",
            entropy.pick(&[1, 5, 19, 38, 308, 309]) * entropy.pick(&[1, -1])
        ),
        // Just beside a whole number or a half, so that only the last digit decides the rounding.
        4 => {
            let (first, run, last) =
                entropy.pick(&[(0, "0", 1), (9, "9", 9), (5, "0", 1), (4, "9", 9)]);
            format!(".{first}{}{last}", run.repeat(length_in(0, 1200, entropy)))
        }
        _ => String::new(),
    };
    format!("{prefix}{number}{suffix}")
}
