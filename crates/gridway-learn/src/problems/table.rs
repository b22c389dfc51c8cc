//! The ten problems. To add one, describe it here and list it in [`PROBLEMS`].

use std::time::Duration;

use super::problem::Problem;
use crate::board::Alphabet;
use crate::judge::{Format, Header, Judge, Limits, Promise, Question};
use crate::messages;

/// Every problem.
pub static PROBLEMS: [&Problem; 10] =
    [&BOJ17090, &BOJ1261, &BOJ2665, &BOJ14497, &BOJ16724, &BOJ15559, &LC2290, &LC1368, &CF1607F, &ABC265C];

/// Baekjoon 17090: how many cells, following the arrows, leave the grid.
static BOJ17090: Problem = Problem {
    name: "boj17090",
    summary: messages::ASKS_BOJ17090,
    question: Question::Escaping,
    judge: Judge::Baekjoon { seconds: 1, megabytes: 512, has_extra_time: true },
    time_limit: Duration::from_secs(5),
    format: Format::new(Header::Sizes, Alphabet::Arrows, "RDLU"),
    limits: Limits::sides(3, 500, Promise::Nothing),
    samples: &[
        "3 3\nDDD\nDDD\nDDD\n",
        "3 3\nDDR\nDLU\nLLL\n",
        "3 3\nRRD\nRDD\nULL\n",
        "3 4\nRRDD\nRRDR\nDULU\n",
    ],
};

/// Baekjoon 1261: the fewest walls from corner to corner. The size line gives the columns first.
static BOJ1261: Problem = Problem {
    name: "boj1261",
    summary: messages::ASKS_BOJ1261,
    question: Question::FewestWalls { extra: 0 },
    judge: Judge::Baekjoon { seconds: 1, megabytes: 128, has_extra_time: false },
    time_limit: Duration::from_secs(5),
    format: Format::new(Header::Sizes, Alphabet::Walls, "01").with_cols_first(),
    limits: Limits::sides(1, 100, Promise::OpenCorners),
    samples: &[
        "3 3\n011\n111\n110\n",
        "4 2\n0001\n1000\n",
        "6 6\n001111\n010000\n001111\n110001\n011010\n100010\n",
    ],
};

/// Baekjoon 2665: the fewest walls from corner to corner of a square, where 0 is the wall.
static BOJ2665: Problem = Problem {
    name: "boj2665",
    summary: messages::ASKS_BOJ2665,
    question: Question::FewestWalls { extra: 0 },
    judge: Judge::Baekjoon { seconds: 1, megabytes: 128, has_extra_time: true },
    time_limit: Duration::from_secs(5),
    format: Format::new(Header::Side, Alphabet::Walls, "10"),
    limits: Limits { square: true, ..Limits::sides(1, 50, Promise::OpenCorners) },
    samples: &["8\n11100110\n11010010\n10011010\n11101100\n01000111\n00110001\n11011000\n11000111\n"],
};

/// Baekjoon 14497: a wave spreads from the start and takes the walls that it meets each time.
/// How many waves until one reaches the goal?
static BOJ14497: Problem = Problem {
    name: "boj14497",
    summary: messages::ASKS_BOJ14497,
    question: Question::FewestWalls { extra: 1 },
    judge: Judge::Baekjoon { seconds: 2, megabytes: 512, has_extra_time: true },
    time_limit: Duration::from_secs(5),
    format: Format::new(Header::SizesAndEnds, Alphabet::WallsAndEnds, "01*#"),
    limits: Limits::sides(1, 300, Promise::StartAndGoal),
    samples: &[
        "5 7\n3 4 1 2\n1#10111\n1101001\n001*111\n1101111\n0011001\n",
        "3 5\n3 5 1 1\n#0000\n11111\n0000*\n",
        "3 3\n2 2 1 1\n#00\n0*0\n000\n",
    ],
};

/// Baekjoon 16724: how many shelters catch every walker. Each loop needs one, and no path leaves the grid.
static BOJ16724: Problem = Problem {
    name: "boj16724",
    summary: messages::ASKS_BOJ16724,
    question: Question::Loops,
    judge: Judge::Baekjoon { seconds: 1, megabytes: 256, has_extra_time: true },
    time_limit: Duration::from_secs(10),
    format: Format::new(Header::Sizes, Alphabet::Arrows, "RDLU"),
    limits: Limits::sides(1, 1000, Promise::NoneLeaves),
    samples: &["3 4\nDLLL\nDRLU\nRRRU\n"],
};

/// Baekjoon 15559: the question of 16724, with the points of the compass for arrows.
static BOJ15559: Problem = Problem {
    name: "boj15559",
    summary: messages::ASKS_BOJ15559,
    question: Question::Loops,
    judge: Judge::Baekjoon { seconds: 2, megabytes: 512, has_extra_time: true },
    time_limit: Duration::from_secs(10),
    format: Format::new(Header::Sizes, Alphabet::Arrows, "ESWN"),
    limits: Limits::sides(1, 1000, Promise::NoneLeaves),
    samples: &["3 4\nSWWW\nSEWN\nEEEN\n"],
};

/// LeetCode 2290: the fewest walls from corner to corner, in a grid that may be very thin.
static LC2290: Problem = Problem {
    name: "lc2290",
    summary: messages::ASKS_LC2290,
    question: Question::FewestWalls { extra: 0 },
    judge: Judge::LeetCode { method: "minimumObstacles" },
    time_limit: Duration::from_secs(5),
    format: Format::new(Header::Json, Alphabet::Walls, "01"),
    limits: Limits { cells: 2..=100_000, ..Limits::sides(1, 100_000, Promise::OpenCorners) },
    samples: &["[[0,1,1],[1,1,0],[1,1,0]]\n", "[[0,1,0,0,0],[0,1,0,1,0],[0,0,0,1,0]]\n"],
};

/// LeetCode 1368: the fewest arrows to turn so that the path from the top left reaches the bottom right.
static LC1368: Problem = Problem {
    name: "lc1368",
    summary: messages::ASKS_LC1368,
    question: Question::FewestTurns,
    judge: Judge::LeetCode { method: "minCost" },
    time_limit: Duration::from_secs(5),
    format: Format::new(Header::Json, Alphabet::Arrows, "1324"),
    limits: Limits::sides(1, 100, Promise::Nothing),
    samples: &[
        "[[1,1,1,1],[2,2,2,2],[1,1,1,1],[2,2,2,2]]\n",
        "[[1,1,3],[3,2,2],[1,1,4]]\n",
        "[[1,2],[4,3]]\n",
    ],
};

/// Codeforces 1607 F: in each of several grids, a start whose path visits the most cells.
static CF1607F: Problem = Problem {
    name: "cf1607f",
    summary: messages::ASKS_CF1607F,
    question: Question::LongestPath,
    judge: Judge::Plain { seconds: 2, megabytes: Some(256) },
    time_limit: Duration::from_secs(30),
    format: Format::new(Header::Count, Alphabet::Arrows, "RDLU"),
    limits: Limits { boards: 10_000, ..Limits::sides(1, 2000, Promise::Nothing) },
    samples: &[
        "7\n\n1 1\nR\n\n1 3\nRRL\n\n2 2\nDL\nRU\n\n2 2\nUD\nRU\n\n3 2\nDL\nUL\nRU\n\n4 4\nRRRD\nRUUD\nURUD\nULLR\n\n4 4\nDDLU\nRDDU\nUUUU\nRDLD\n",
    ],
};

/// AtCoder Beginner Contest 265 C: where the path from the top left ends, or -1 if it loops.
static ABC265C: Problem = Problem {
    name: "abc265c",
    summary: messages::ASKS_ABC265C,
    question: Question::LastCell,
    judge: Judge::Plain { seconds: 2, megabytes: None },
    time_limit: Duration::from_secs(5),
    format: Format::new(Header::Sizes, Alphabet::Arrows, "RDLU"),
    limits: Limits::sides(1, 500, Promise::Nothing),
    samples: &[
        "2 3\nRDU\nLRU\n",
        "2 3\nRRD\nULL\n",
        "9 44\n\
         RRDDDDRRRDDDRRRRRRDDDRDDDDRDDRDDDDDDRRDRRRRR\n\
         RRRDLRDRDLLLLRDRRLLLDDRDLLLRDDDLLLDRRLLLLLDD\n\
         DRDLRLDRDLRDRLDRLRDDLDDLRDRLDRLDDRLRRLRRRDRR\n\
         DDLRRDLDDLDDRLDDLDRDDRDDDDRLRRLRDDRRRLDRDRDD\n\
         RDLRRDLRDLLLLRRDLRDRRDRRRDLRDDLLLLDDDLLLLRDR\n\
         RDLLLLLRDLRDRLDDLDDRDRRDRLDRRRLDDDLDDDRDDLDR\n\
         RDLRRDLDDLRDRLRDLDDDLDDRLDRDRDLDRDLDDLRRDLRR\n\
         RDLDRRLDRLLLLDRDRLLLRDDLLLLLRDRLLLRRRRLLLDDR\n\
         RRRRDRDDRRRDDRDDDRRRDRDRDRDRRRRRRDDDRDDDDRRR\n",
    ],
};
