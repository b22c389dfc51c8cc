//! Values and errors, on their way to JavaScript and back.

use gridway_learn::messages::Value as Sayable;
use gridway_learn::{Error, Locale};
use serde_json::Value;
use wasm_bindgen::prelude::*;

#[wasm_bindgen(typescript_custom_section)]
const TYPES: &str = r#"
export type Locale = "en" | "ko";
export type Phrase = Record<Locale, string>;
"#;

pub fn phrase(words: &impl Sayable) -> Value {
    let phrase = words.phrase();
    Locale::ALL.into_iter().map(|locale| (locale.code(), phrase.get(locale))).collect()
}

pub fn to_js(value: &Value) -> JsValue {
    js_sys::JSON::parse(&value.to_string()).unwrap_throw()
}

/// What is no JSON becomes null.
pub fn from_js(value: &JsValue) -> Value {
    let text = js_sys::JSON::stringify(value).ok().and_then(|text| text.as_string());
    text.and_then(|text| text.parse().ok()).unwrap_or_default()
}

/// An error, which JavaScript catches as a `Phrase`.
pub struct Thrown(Error);

pub type Result<T> = std::result::Result<T, Thrown>;

impl<Cause: Into<Error>> From<Cause> for Thrown {
    fn from(cause: Cause) -> Self {
        Self(cause.into())
    }
}

impl From<Thrown> for JsValue {
    fn from(Thrown(error): Thrown) -> Self {
        to_js(&phrase(&error))
    }
}
