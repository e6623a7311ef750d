//! Reads the settings files of the three kinds of package, as data.

use std::collections::BTreeMap;
use std::sync::LazyLock;
use std::time::Duration;

use regex_lite::{Captures, Regex};
use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::model::Limits;
use crate::model::message::clip;

/// A file that holds nothing, or only comments, has every key at its default.
pub fn yaml(text: &str) -> Result<Value, String> {
    // No number type holds every integer that a constant may be, so a long one is read as the text that it is.
    static LONG: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"(?m)(:[ \t]+)([-+]?\d{19,})([ \t]*(?:[,}#]|$))").expect("it is valid")
    });
    let text = LONG.replace_all(text, "$1'$2'$3");
    let value: Option<Value> =
        serde_saphyr::from_str(&text).map_err(|cause| clip(&cause.to_string(), 600))?;
    match value {
        None | Some(Value::Null) => Ok(Value::Null),
        Some(map @ Value::Object(_)) => Ok(map),
        Some(_) => Err("it must be a map of keys and values".to_owned()),
    }
}

pub fn toml<T: DeserializeOwned>(text: &str) -> Result<T, String> {
    toml::from_str(text).map_err(|cause| clip(&cause.to_string(), 600))
}

pub fn xml(text: &str) -> Result<roxmltree::Document<'_>, String> {
    // The parser calls itself for each level, and a stack holds only so many.
    let mut depth = 0usize;
    for tag in text.split('<').skip(1) {
        let inside = tag.split('>').next().unwrap_or_default();
        if inside.starts_with('/') {
            depth = depth.saturating_sub(1);
        } else if !inside.starts_with(['?', '!']) && !tag.trim_end().ends_with("/>") {
            depth += 1;
        }
        if depth > 100 {
            return Err("its elements are nested more than 100 deep".to_owned());
        }
    }
    roxmltree::Document::parse(text).map_err(|cause| cause.to_string())
}

/// A string or a list of them, as words.
pub fn words(value: &Value) -> Vec<String> {
    match value {
        Value::Array(items) => items.iter().flat_map(words).collect(),
        Value::String(text) => text.split_whitespace().map(str::to_owned).collect(),
        Value::Number(number) => vec![number.to_string()],
        _ => Vec::new(),
    }
}

/// `None` if the key is absent.
pub fn number(value: &Value, what: &str) -> Result<Option<f64>, String> {
    if value.is_null() {
        return Ok(None);
    }
    let number = words(value)
        .concat()
        .parse::<f64>()
        .ok()
        .filter(|number| number.is_finite() && *number > 0.0);
    number
        .map(Some)
        .ok_or_else(|| format!("its {what} is not a positive number"))
}

pub fn limits(seconds: Option<f64>, megabytes: f64) -> Result<Limits, String> {
    if seconds.is_some_and(|seconds| !(0.001..=3600.0).contains(&seconds)) {
        return Err("its time limit is not from 0.001 to 3600 seconds".to_owned());
    }
    if !(1.0..=1048576.0).contains(&megabytes) {
        return Err("its memory limit is not from 1 to 1048576 MB".to_owned());
    }
    Ok(Limits {
        is_time_stated: seconds.is_some(),
        time: seconds.map_or(Limits::default().time, Duration::from_secs_f64),
        megabytes: megabytes as u64,
    })
}

/// Each way to write one of a Kattis package's constants, and its value.
pub fn constants(value: &Value) -> BTreeMap<String, String> {
    let mut all = BTreeMap::new();
    let plain = |value: &Value| {
        value
            .as_str()
            .map_or_else(|| value.to_string(), str::to_owned)
    };
    for (name, value) in value.as_object().into_iter().flatten() {
        for (variant, value) in value.as_object().into_iter().flatten() {
            all.insert(format!("{{{{{name}.{variant}}}}}"), plain(value));
        }
        let main = plain(value.get("value").unwrap_or(value));
        all.extend([
            (format!("{{{{{name}}}}}"), main.clone()),
            (format!("{{{{{name}.value}}}}"), main),
        ]);
    }
    all
}

/// What is put in is not searched again, so constants that name each other cannot grow.
pub fn with_constants(text: &str, constants: &BTreeMap<String, String>) -> String {
    static NAME: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"\{\{[\w.]+\}\}").expect("it is valid"));
    let value = |name: &Captures| {
        constants
            .get(&name[0])
            .map_or(&name[0], String::as_str)
            .to_owned()
    };
    NAME.replace_all(text, value).into_owned()
}

#[test]
fn a_constant_may_be_a_long_integer_and_is_put_in_once() {
    let text = "constants:\n  a: '{{b}}{{b}}'\n  b: 100000000000000000000 # many\n  c: {value: -100000000000000000000, tex: x}";
    let constants = constants(&yaml(text).unwrap()["constants"]);
    assert_eq!(
        with_constants("{{a}} {{{b}}} {{c}} {{c.tex}} {{d}}", &constants),
        "{{b}}{{b}} {100000000000000000000} -100000000000000000000 x {{d}}"
    );
}
