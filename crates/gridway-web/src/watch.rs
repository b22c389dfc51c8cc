//! The player's page, for a drawn grid or for the input of a problem.

use gridway_learn::explain::{self, Lesson, Story};
use gridway_learn::sketch::Sketch;
use gridway_learn::{Locale, Problem, say};
use serde_json::json;
use wasm_bindgen::prelude::*;

use crate::json::{Result, from_js, phrase, to_js};

#[wasm_bindgen(typescript_custom_section)]
const TYPES: &str = r#"
export type Subject = { link: string } | { problem: string; input: string };
export interface Lesson { name: string; title: Phrase }
"#;

enum Subject {
    Drawn(Sketch),
    Input(&'static Problem, String),
}

impl Subject {
    fn of(subject: &JsValue) -> Result<Self> {
        let subject = from_js(subject);
        let text = |key: &str| subject[key].as_str().unwrap_or_default();
        Ok(match text("problem") {
            "" => Self::Drawn(Sketch::from_link(text("link"))?),
            name => Self::Input(Problem::find(name)?, text("input").to_owned()),
        })
    }

    fn lessons(&self) -> Vec<&'static Lesson> {
        match self {
            Self::Drawn(sketch) => sketch.lessons(),
            Self::Input(problem, _) => problem.lessons(),
        }
    }

    fn story(&self, name: &str) -> Result<Story> {
        let lessons = self.lessons();
        let Some(lesson) = lessons.iter().find(|lesson| lesson.name == name) else {
            let names = lessons.iter().map(|lesson| lesson.name).collect::<Vec<_>>().join(", ");
            return Err(say!(NO_SUCH_LESSON, name, names).into());
        };
        Ok(match self {
            Self::Drawn(sketch) => lesson.story(Some(sketch))?,
            Self::Input(problem, input) => problem.story(input, lesson)?.0,
        })
    }
}

/// The lessons that suit a subject, the most fitting first.
#[wasm_bindgen(unchecked_return_type = "Lesson[]")]
pub fn lessons(#[wasm_bindgen(unchecked_param_type = "Subject")] subject: &JsValue) -> Result<JsValue> {
    let describe = |lesson: &Lesson| json!({"name": lesson.name, "title": phrase(&lesson.title)});
    Ok(to_js(&Subject::of(subject)?.lessons().into_iter().map(describe).collect()))
}

/// The most rows, and the most columns, that the player takes.
#[wasm_bindgen(js_name = mostWatchedSide)]
pub fn most_watched_side() -> usize {
    explain::MOST_SIDE
}

/// The page that `gridway explain` writes, with the stories of these lessons side by side.
#[wasm_bindgen]
pub fn player(
    #[wasm_bindgen(unchecked_param_type = "Subject")] subject: &JsValue,
    lessons: Vec<String>,
    #[wasm_bindgen(unchecked_param_type = "Locale")] locale: &str,
) -> Result<String> {
    let subject = Subject::of(subject)?;
    let stories: Vec<Story> = lessons.iter().map(|name| subject.story(name)).collect::<Result<_>>()?;
    Ok(explain::page(&stories, Locale::from_tag(locale).unwrap_or_default()))
}
