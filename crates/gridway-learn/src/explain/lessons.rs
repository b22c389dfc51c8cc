//! The algorithms and traps that can be explained, and which questions each answers.

use gridway_core::classic::{BreachAlgorithm, EscapeAlgorithm};

use super::listings::{self, Listing};
use crate::judge::Question;
use crate::messages::{self, Text};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Method {
    Dfs,
    Simulate,
    Bfs,
    ReverseBfs,
    UnionFind,
    Deque,
    Dijkstra,
    Unguarded,
    SharedVisited,
    PlainQueue,
}

/// An algorithm or a trap that can be explained.
#[derive(Clone, Copy, Debug)]
pub struct Lesson {
    /// The name on the command line.
    pub name: &'static str,
    /// The name in books.
    pub title: Text,
    pub(super) method: Method,
    /// A small grid that makes the point.
    pub(super) example: &'static str,
}

/// A snake, then a cell that joins it, and a loop.
const SNAKE: &str = "RRD/DLL/RRR/URL";
/// A loop, and a walk that meets an earlier one.
const MEETING: &str = "RDU/URU/DRL";
/// No way is free.
const BARRIER: &str = "01000/00110/11010";
/// The way with no wall is the longer one.
const DETOUR: &str = "01000/01010/00010";

const fn lesson(name: &'static str, title: Text, method: Method, example: &'static str) -> Lesson {
    Lesson { name, title, method, example }
}

/// The seven classic algorithms, then the three traps.
pub static LESSONS: [Lesson; 10] = [
    lesson(EscapeAlgorithm::Simulate.name(), messages::NAME_SIMULATE, Method::Simulate, SNAKE),
    lesson(EscapeAlgorithm::Dfs.name(), messages::NAME_DFS, Method::Dfs, SNAKE),
    lesson(EscapeAlgorithm::Bfs.name(), messages::NAME_BFS, Method::Bfs, MEETING),
    lesson(EscapeAlgorithm::ReverseBfs.name(), messages::NAME_REVERSE_BFS, Method::ReverseBfs, MEETING),
    lesson(EscapeAlgorithm::UnionFind.name(), messages::NAME_UNION_FIND, Method::UnionFind, MEETING),
    lesson(BreachAlgorithm::Deque.name(), messages::NAME_DEQUE, Method::Deque, BARRIER),
    lesson(BreachAlgorithm::Dijkstra.name(), messages::NAME_DIJKSTRA, Method::Dijkstra, BARRIER),
    lesson("unguarded", messages::NAME_UNGUARDED, Method::Unguarded, "RD/UL"),
    lesson("shared-visited", messages::NAME_SHARED_VISITED, Method::SharedVisited, MEETING),
    lesson("plain-queue", messages::NAME_PLAIN_QUEUE, Method::PlainQueue, DETOUR),
];

impl Lesson {
    /// The lesson with this name on the command line.
    pub fn find(name: &str) -> Option<&'static Self> {
        LESSONS.iter().find(|lesson| lesson.name == name)
    }

    /// The idea, in a sentence.
    pub fn idea(&self) -> Text {
        self.method.idea_and_code(self.own_question()).map_or(self.title, |(idea, _)| idea)
    }

    /// What it answers when no problem is named.
    pub(super) fn own_question(&self) -> Question {
        match self.method {
            Method::Deque | Method::Dijkstra | Method::PlainQueue => Question::FewestWalls { extra: 0 },
            _ => Question::Escaping,
        }
    }

    /// The lessons that answer a question, the most fitting first.
    pub(crate) fn answering(question: Question) -> Vec<&'static Self> {
        let mut lessons: Vec<_> =
            LESSONS.iter().filter(|lesson| lesson.method.idea_and_code(question).is_some()).collect();
        lessons.sort_by_key(|lesson| lesson.method as u8);
        lessons
    }
}

impl Method {
    pub fn is_trap(self) -> bool {
        matches!(self, Self::Unguarded | Self::SharedVisited | Self::PlainQueue)
    }

    /// Its idea and its code for a question, if it answers that.
    pub fn idea_and_code(self, question: Question) -> Option<(Text, Listing)> {
        Some(match (self, question) {
            (Self::Simulate, Question::Escaping) => (messages::IDEA_SIMULATE, listings::SIMULATE),
            (Self::Simulate, Question::LastCell) => (messages::IDEA_ONE_WALK, listings::ONE_WALK),
            (Self::Dfs, Question::Escaping) => (messages::IDEA_DFS, listings::DFS),
            (Self::Dfs, Question::Loops) => (messages::IDEA_DFS_LOOPS, listings::DFS_LOOPS),
            (Self::Dfs, Question::LongestPath) => (messages::IDEA_DFS_LENGTHS, listings::DFS_LENGTHS),
            (Self::Bfs, Question::Escaping) => (messages::IDEA_BFS, listings::BFS),
            (Self::ReverseBfs, Question::Escaping) => (messages::IDEA_REVERSE_BFS, listings::REVERSE_BFS),
            (Self::UnionFind, Question::Escaping) => (messages::IDEA_UNION_FIND, listings::UNION_FIND),
            (Self::UnionFind, Question::Loops) => {
                (messages::IDEA_UNION_FIND_LOOPS, listings::UNION_FIND_LOOPS)
            }
            (Self::Unguarded, Question::Escaping) => (messages::IDEA_UNGUARDED, listings::UNGUARDED),
            (Self::Unguarded, Question::LastCell) => (messages::IDEA_UNGUARDED, listings::ONE_UNGUARDED_WALK),
            (Self::SharedVisited, Question::Escaping) => {
                (messages::IDEA_SHARED_VISITED, listings::SHARED_VISITED)
            }
            (Self::Deque, Question::FewestWalls { .. }) => (messages::IDEA_DEQUE, listings::DEQUE),
            (Self::Deque, Question::FewestTurns) => (messages::IDEA_DEQUE_TURNS, listings::DEQUE_TURNS),
            (Self::Dijkstra, _) if question.is_search() => (messages::IDEA_DIJKSTRA, listings::DIJKSTRA),
            (Self::PlainQueue, _) if question.is_search() => {
                (messages::IDEA_PLAIN_QUEUE, listings::PLAIN_QUEUE)
            }
            _ => return None,
        })
    }
}
