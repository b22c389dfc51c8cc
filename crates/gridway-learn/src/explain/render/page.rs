//! A story as one web page that needs no network.

use serde_json::{Value, json};

use crate::explain::story::{Look, Story};
use crate::messages;

const PAGE: &str = include_str!("../../../assets/page.html");
const STYLE: &str = include_str!("../../../assets/page.css");
const SCRIPT: &str = include_str!("../../../assets/page.js");

impl Story {
    /// A page with a player.
    pub fn html(&self) -> String {
        let say = |text: messages::Text| text.get(self.locale);
        let story = json!({
            "cols": self.shape.cols,
            "symbols": self.symbols,
            "key": self.key().into_iter().map(|(tone, name)| json!([tone.sign(), name])).collect::<Value>(),
            "words": {
                "play": say(messages::PLAY),
                "pause": say(messages::PAUSE),
                "back": say(messages::BACK),
                "forward": say(messages::FORWARD),
                "slider": say(messages::SLIDER),
                "speed": say(messages::SPEED),
                "keyboard": say(messages::KEYBOARD),
                "note": self.note.map_or("", say),
            },
            "frames": self.frames_as_changes(),
        });
        // Within a script element, only `<` could end the data early.
        let story = story.to_string().replace('<', "\\u003c");
        let fields = [
            ("language", self.locale.code()),
            ("title", self.title),
            ("needs-script", say(messages::NEEDS_SCRIPT)),
            ("style", STYLE),
            ("script", SCRIPT),
            ("story", &story),
        ];
        fields.iter().fold(PAGE.to_owned(), |page, (name, value)| page.replace(&format!("@{name}@"), value))
    }

    /// Each frame lists only the cells that differ from the frame before.
    fn frames_as_changes(&self) -> Value {
        let blank = vec![Look::default(); self.shape.cells()];
        let before = std::iter::once(&blank).chain(self.frames.iter().map(|frame| &frame.looks));
        let frames = self.frames.iter().zip(before).enumerate().map(|(step, (frame, before))| {
            let changed = frame.looks.iter().enumerate().filter(|&(index, look)| *look != before[index]);
            json!({
                "position": self.position(step),
                "sentence": frame.sentence,
                "focus": frame.focus.map(|cell| self.shape.index(cell)),
                "changes": changed.map(|(index, look)| json!([index, look.tone.sign(), look.number])).collect::<Value>(),
                "lists": frame.lists,
                "counts": frame.counts,
            })
        });
        frames.collect()
    }
}
