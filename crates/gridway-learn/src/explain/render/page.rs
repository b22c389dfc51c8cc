//! Stories as one web page that needs no network. `assets/page.js` declares the types of its data.

use std::collections::HashMap;

use serde_json::{Value, json};

use super::colours;
use crate::explain::story::{Frame, Label, Look, Ring, Story, TERRAIN_SYMBOLS, Tone};
use crate::messages::{self, Locale};

const PAGE: &str = include_str!("../../../assets/page.html");
const STYLE: &str = include_str!("../../../assets/page.css");
const SCRIPT: &str = include_str!("../../../assets/page.js");

/// Numbers each different look, so that a frame need not spell it out.
#[derive(Default)]
struct Looks {
    numbers: HashMap<Look, usize>,
    table: Vec<Value>,
}

/// A page with a player. Several stories stand side by side, and take their steps together.
pub fn page(stories: &[Story], locale: Locale) -> String {
    let words = [
        ("play", messages::PLAY),
        ("pause", messages::PAUSE),
        ("back", messages::BACK),
        ("forward", messages::FORWARD),
        ("slider", messages::SLIDER),
        ("speed", messages::SPEED),
        ("keyboard", messages::KEYBOARD),
        ("code", messages::CODE),
        ("key", messages::KEY),
        ("empty", messages::EMPTY),
        ("link", messages::STEP_LINK),
        ("mistake", messages::TO_MISTAKE),
    ];
    let words: Value = words.into_iter().map(|(name, text)| (name, text.get(locale))).collect();
    let mut looks = Looks::default();
    let told: Value = stories.iter().map(|story| story.data(&mut looks, locale)).collect();
    // Within a script element, only `<` could end the data early.
    let data =
        json!({"words": words, "looks": looks.table, "stories": told}).to_string().replace('<', "\\u003c");
    let titles: Vec<&str> = stories.iter().map(|story| story.title.get(locale)).collect();
    let fields = [
        ("{{language}}", locale.code()),
        ("{{title}}", &titles.join(" | ")),
        ("{{needs-script}}", messages::NEEDS_SCRIPT.get(locale)),
        ("/* page.css */", STYLE),
        ("/* page.js */", SCRIPT),
        ("\"{{data}}\"", &data),
    ];
    fields.iter().fold(PAGE.to_owned(), |page, (blank, value)| page.replace(blank, value))
}

impl Story {
    /// The [`page`] of this story alone.
    pub fn html(&self, locale: Locale) -> String {
        page(std::slice::from_ref(self), locale)
    }

    fn data(&self, looks: &mut Looks, locale: Locale) -> Value {
        let key: Value =
            self.key.iter().map(|&(look, name)| json!([looks.number(look), name.get(locale)])).collect();
        let frames: Value = (0..self.frames.len()).map(|step| self.frame_data(step, looks, locale)).collect();
        json!({
            "title": self.title.get(locale),
            "code": self.code,
            "key": key,
            "mistake": self.mistake,
            "frames": frames,
        })
    }

    fn frame_data(&self, step: usize, looks: &mut Looks, locale: Locale) -> Value {
        let Frame { panels, lists, counts, sentence, line } = &self.frames[step];
        let panels = panels.iter().enumerate().map(|(index, panel)| {
            // Only the cells that differ from the frame before are listed.
            let before = step.checked_sub(1).and_then(|step| self.frames[step].panels.get(index));
            let is_new =
                |&(cell, look): &(usize, &Look)| before.and_then(|it| it.looks.get(cell)) != Some(look);
            let changes = panel.looks.iter().enumerate().filter(is_new);
            json!({
                "rows": panel.shape.rows,
                "cols": panel.shape.cols,
                "caption": panel.caption.as_ref().map(|caption| caption.get(locale)),
                "changes": changes.map(|(cell, &look)| json!([cell, looks.number(look)])).collect::<Value>(),
            })
        });
        let panels: Value = panels.collect();
        let lists = lists.iter().map(|list| {
            let items = list.items.iter().map(|(text, tone)| {
                json!([looks.number(Look { tone: *tone, ..Look::default() }), text.get(locale)])
            });
            json!({
                "title": list.title.get(locale),
                "ends": list.ends.map(|ends| ends.map(|end| end.get(locale))),
                "items": items.collect::<Value>(),
            })
        });
        json!({
            "position": self.position(step).get(locale),
            "sentence": sentence.get(locale),
            "line": line,
            "panels": panels,
            "lists": lists.collect::<Value>(),
            "counts": counts.iter().map(|(title, count)| json!([title.get(locale), count])).collect::<Value>(),
        })
    }
}

impl Looks {
    fn number(&mut self, look: Look) -> usize {
        *self.numbers.entry(look).or_insert_with(|| {
            self.table.push(describe(look));
            self.table.len() - 1
        })
    }
}

fn describe(look: Look) -> Value {
    let terrain = TERRAIN_SYMBOLS.iter().position(|&symbol| symbol == look.symbol);
    let classes = [
        terrain.map(|terrain| ["open", "closed", "closed solid"][terrain]),
        look.ring.map(|ring| if ring == Ring::Focus { "focus" } else { "other" }),
        matches!(look.label, Some(Label::Cost(_))).then_some("costed"),
        (look.badge == Some('!')).then_some("mistake"),
    ];
    let (paper, ink) = colours::of(look.tone);
    json!({
        "classes": classes.into_iter().flatten().collect::<Vec<_>>().join(" "),
        "symbol": if terrain.is_some() { String::new() } else { look.symbol.to_string() },
        "sign": look.tone.sign(),
        "number": look.label.map(|(Label::Cost(number) | Label::Number(number))| number),
        "badge": look.badge,
        "colours": (look.tone != Tone::Plain).then(|| [paper, ink].map(|colour| format!("#{colour:06x}"))),
    })
}
