//! The one table of messages: English, then Korean. The Korean is model-written.
//!
//! A Korean particle depends on the sound before it, so none that varies follows a value directly.
//! After a change here, run `scripts/subset-font`, so that a GIF has every letter.

use super::text::Text;

macro_rules! table {
    ($($name:ident: $english:literal, $korean:literal;)*) => {
        $(pub const $name: Text = Text([$english, $korean]);)*
        #[cfg(test)]
        pub const ALL: &[Text] = &[$($name),*];
    };
}

table! {
    // Stress: progress and verdicts
    TRYING: "Trying {stage}...", "{stage} 실행 중...";
    SHRINKING: "Got {verdict}. Shrinking the input...", "{verdict} 발견. 입력을 줄이는 중...";
    STAGE_GIVEN: "your input", "지정한 입력";
    STAGE_SAMPLES: "the samples", "예제";
    STAGE_SMALL: "small cases", "작은 입력";
    STAGE_LARGE: "the largest cases", "최대 크기 입력";
    ACCEPTED: "AC: right on all {cases} cases. The slowest took {slowest} s, and the limit is {limit} s.",
        "AC: 테스트 {cases}개를 모두 맞혔습니다. 최장 실행 시간은 {slowest}초, 제한은 {limit}초입니다.";
    WRONG_ANSWER: "wrong answer", "틀렸습니다";
    TOO_MUCH_OUTPUT: "wrong answer: stopped after {value} MB of output",
        "출력 초과: {value} MB 넘게 출력해서 중단했습니다";
    EXIT_STATUS: "runtime error: exit status {value}", "런타임 에러: 종료 코드 {value}";
    KILLED: "runtime error: killed by signal {value}", "런타임 에러: 시그널 {value}";
    OUT_OF_MEMORY: "runtime error: stopped at {value} MB of memory",
        "메모리 초과: {value} MB 넘게 사용해서 중단했습니다";
    OUT_OF_TIME: "still running at the time limit of {value} s",
        "시간 초과: 제한 {value}초 안에 끝나지 않았습니다";

    // Stress: the report
    FOUND: "Case {case} failed ({stage}).", "{case}번째 테스트({stage})에서 실패했습니다.";
    SHRUNK: "Cells: {before} before shrinking, {after} after.",
        "칸 수: 줄이기 전 {before}개, 줄인 뒤 {after}개.";
    SHRUNK_IN_PART: "Cells: {before} before shrinking, {after} when its time ran out.",
        "칸 수: 줄이기 전 {before}개, 시간이 다 되어 {after}개에서 멈춤.";
    INPUT: "Input:", "입력:";
    EXPECTED: "Expected output:", "정답:";
    ACTUAL: "Actual output:", "프로그램의 출력:";
    STANDARD_ERROR: "The end of standard error:", "표준 에러의 끝부분:";
    NOTHING: "(nothing)", "(없음)";
    CUT_SHORT: "(cut short; lines in all: {lines}. --json gives more, and --save keeps the input)",
        "(전체 {lines}줄 중 일부. --json으로 더 보거나 --save로 입력을 저장하세요)";
    SAVED: "Saved as {input} and {output}", "저장한 파일: {input}, {output}";
    REPEAT: "To repeat this run:", "같은 테스트를 다시 실행하려면:";
    DRAWN_ESCAPING: "The right answer, with [ ] round the cells that escape:",
        "정답 그림. [ ]는 탈출하는 칸입니다:";
    DRAWN_LOOPS: "The right answer, with [ ] round the cells on loops:",
        "정답 그림. [ ]는 사이클 위의 칸입니다:";
    DRAWN_ROUTE: "The right answer, with [ ] round a best way (# is a wall):",
        "정답 그림. [ ]는 최적 경로, #은 벽입니다:";
    DRAWN_TURNS: "The right answer, with [ ] round the path and ( ) round the turned arrows:",
        "정답 그림. [ ]는 경로, ( )는 방향을 바꾼 화살표입니다:";
    DRAWN_LONGEST: "The right answer, with [ ] round a longest path:",
        "정답 그림. [ ]는 가장 긴 경로입니다:";
    DRAWN_PATH: "The right answer, with [ ] round the path from the top left:",
        "정답 그림. [ ]는 왼쪽 위에서 출발한 경로입니다:";

    // Stress: hints
    HINT: "Hint ({name}):", "힌트 ({name}):";
    HINT_UNGUARDED:
        "Your program fails when a path runs into a loop, and only then: the walk goes round for ever. \
         Mark the cells of the current walk, and stop when you come back to one. To watch it: `gridway \
         explain unguarded`.",
        "경로가 사이클에 들어갈 때만 실패합니다. 같은 칸들을 끝없이 돌고 있습니다. 지금 걷는 경로의 칸을 \
         표시해 두고, 표시한 칸으로 돌아오면 멈추세요. 과정 보기: `gridway explain unguarded --locale ko`";
    HINT_AFRESH:
        "Your program is too slow on a long path, yet quick on as many cells with short ones. Most likely \
         it walks every path afresh, which takes quadratic time. Remember the result for each cell, and \
         stop a walk at the first cell that has one. To watch it: `gridway explain simulate`, then \
         `gridway explain dfs`.",
        "칸 수가 같아도 경로가 짧으면 빠르고, 길면 시간 초과가 납니다. 칸마다 경로를 처음부터 다시 걸으면 \
         경로 길이의 제곱만큼 걸립니다. 칸마다 결과를 기억해 두고(메모이제이션), 결과를 아는 칸을 만나면 \
         멈추세요. 과정 보기: `gridway explain simulate --locale ko`";
    HINT_SHARED_VISITED:
        "Your answers are those of a search with one visited mark for all walks, which takes every \
         visited cell for trapped. But an earlier walk may have escaped through that cell. Keep three \
         states: unseen, trapped and escaping. To watch it: `gridway explain shared-visited`.",
        "모든 탐색이 방문 표시 하나를 함께 쓰고, 방문한 칸을 만나면 갇힌 것으로 처리하는 풀이와 답이 \
         같습니다. 하지만 앞선 탐색이 그 칸을 지나 탈출했을 수도 있습니다. 미방문, 갇힘, 탈출의 세 상태를 \
         구분하세요. 과정 보기: `gridway explain shared-visited --locale ko`";
    HINT_RECURSION:
        "Your program crashes on a long path, but not on as many cells with short ones. That points to \
         recursion depth: a path can visit every cell, at one call for each. Walk in a loop instead, or \
         raise the limit, in Python with `sys.setrecursionlimit`. If you do not recurse, look for an \
         array too short for the path.",
        "칸 수가 같아도 경로가 짧으면 괜찮고, 길면 비정상 종료합니다. 재귀 깊이 문제로 보입니다. 경로 \
         하나가 모든 칸을 지날 수 있고, 칸마다 호출이 하나씩 쌓입니다. 반복문으로 바꾸거나 한도를 \
         늘리세요. 파이썬에서는 `sys.setrecursionlimit`을 씁니다. 재귀를 쓰지 않았다면 경로를 담는 배열의 \
         크기를 확인하세요.";
    HINT_SWAPPED_SIZE:
        "Your program is right once the two sizes are swapped, so it reads them as `rows cols`. This \
         problem gives the columns first, and then the rows. On a square grid the mistake does not show.",
        "첫 줄의 두 수를 바꿔 주면 정답을 냅니다. 크기를 `행 열` 순서로 읽고 있습니다. 이 문제는 \
         가로(열의 수)가 먼저, 세로(행의 수)가 나중입니다. 정사각형 입력에서는 이 실수가 드러나지 \
         않습니다.";
    HINT_RIGHT_DOWN:
        "Your answers are those of the best way that moves only right and down. A way with fewer walls \
         may have to go left or up, which one pass over the grid cannot find. Search all four directions, \
         cheapest cell first. To watch it: `gridway explain deque`.",
        "오른쪽과 아래쪽으로만 움직일 때의 최솟값과 답이 같습니다. 벽을 덜 부수려면 왼쪽이나 위쪽으로 \
         돌아가야 할 수도 있어서, 격자를 한 번 훑는 것으로는 부족합니다. 비용이 작은 칸부터 네 방향을 \
         모두 탐색하세요. 과정 보기: `gridway explain deque --locale ko`";
    HINT_PLAIN_QUEUE:
        "Your answers are those of a plain queue with cells marked on push. That finds the fewest moves, \
         and misses a longer way with fewer walls. Use a deque: open cells to the front, walls to the \
         back. To watch it: `gridway explain plain-queue`, then `gridway explain deque`.",
        "일반 큐에 넣으면서 방문 표시를 하는 BFS와 답이 같습니다. 이 방법은 이동 횟수가 가장 적은 길을 \
         찾을 뿐, 더 길어도 벽이 적은 길은 놓칩니다. 덱을 써서 빈 칸은 앞에, 벽은 뒤에 넣으세요(0-1 BFS). \
         과정 보기: `gridway explain plain-queue --locale ko`";
    HINT_FIRST_TOUCH:
        "Your program finds no answer on a 1 x 1 grid, where the start is the goal. That happens when you \
         answer on first touching the goal as a neighbour: here it is nobody's neighbour. Check for the \
         goal when you take a cell out of the queue.",
        "출발점이 곧 도착점인 1 x 1 격자에서 답을 내지 못합니다. 이웃 칸이 도착점일 때 답을 내는 풀이에서 \
         생기는 일입니다. 이 격자에는 이웃 칸이 없습니다. 큐에서 칸을 꺼낼 때 도착점인지 확인하세요.";
    HINT_MARK_ON_PUSH:
        "Your answers are those of a search that marks a cell on push. Here the cost sits on the move, \
         not on the cell, so a cell first reached by turning an arrow may later be reached for free. Mark \
         a cell when it is popped, or push it again whenever its cost falls.",
        "큐에 넣을 때 방문 표시를 하는 탐색과 답이 같습니다. 이 문제는 비용이 칸이 아니라 이동에 붙어 \
         있어서, 화살표를 바꿔 먼저 도달한 칸에 나중에 비용 없이 도달할 수도 있습니다. 꺼낼 때 방문 \
         표시를 하거나, 비용이 줄어들 때마다 다시 넣으세요.";

    // Explain: the idea of each algorithm
    IDEA_SIMULATE: "Walk from every cell in turn, and remember nothing from one walk to the next.",
        "칸마다 차례로 화살표를 따라 걷습니다. 앞선 탐색의 결과는 기억하지 않습니다.";
    IDEA_DFS: "Walk once and remember: each cell is unseen, trapped or escaping, so none is walked twice.",
        "한 번 걷고 기억합니다. 칸마다 미방문, 갇힘, 탈출을 적어 두므로 같은 길을 다시 탐색하지 않습니다.";
    IDEA_BFS: "Walk forward with a queue, keep the way, and then mark all of it as escaping or trapped.",
        "큐로 한 칸씩 나아가며 경로를 기록하고, 끝나면 경로 전체에 탈출 또는 갇힘을 표시합니다.";
    IDEA_REVERSE_BFS: "Start from the cells that point out, and follow the arrows backwards.",
        "밖을 가리키는 칸에서 시작해 화살표를 거꾸로 따라갑니다.";
    IDEA_UNION_FIND: "Join each cell to the one it points at, and count the set that holds the outside.",
        "각 칸을 그 칸이 가리키는 칸과 합친 뒤, 바깥이 속한 집합의 크기를 셉니다.";
    IDEA_DEQUE:
        "Open cells go to the front of a deque and walls to the back, so the cheapest cell always comes \
         out first.",
        "빈 칸은 덱의 앞에, 벽은 뒤에 넣습니다. 그래서 항상 비용이 가장 작은 칸이 먼저 나옵니다.";
    IDEA_DIJKSTRA: "Cells wait in a heap, which always gives up the one with the fewest walls.",
        "칸을 힙에 넣어 두고, 항상 부순 벽이 가장 적은 칸부터 꺼냅니다.";
    IDEA_UNGUARDED:
        "A trap: walk from every cell until the path leaves the grid, with no guard against loops.",
        "함정: 사이클 검사 없이, 칸마다 격자를 벗어날 때까지 걷습니다.";
    IDEA_SHARED_VISITED:
        "A trap: all walks share one visited mark, and a walk that meets it counts as trapped.",
        "함정: 모든 탐색이 방문 표시 하나를 함께 쓰고, 방문한 칸을 만나면 갇혔다고 봅니다.";
    IDEA_PLAIN_QUEUE: "A trap: a plain queue, with cells marked on push, goes by moves and not by walls.",
        "함정: 일반 큐에 넣으면서 방문 표시를 하면, 벽의 수가 아니라 이동 횟수 순서로 탐색하게 됩니다.";

    // Explain: walks
    BEGIN: "Start a new walk at {cell}, as if nothing had been seen yet.",
        "{cell}에서 새로 출발합니다. 앞에서 본 것은 모두 잊었습니다.";
    BEGIN_UNSEEN: "No walk has been on {cell} yet, so start one there.",
        "{cell} 칸은 아직 방문하지 않았으므로 여기서 출발합니다.";
    MOVE: "Follow the arrow to {cell}, since the path goes on.",
        "길이 이어지므로 화살표를 따라 {cell} 칸으로 갑니다.";
    MOVE_AGAIN:
        "Follow the arrow to {cell} once more: an earlier walk was here, but nothing was remembered.",
        "{cell} 칸으로 또 갑니다. 전에 지난 칸이지만 결과를 기억해 두지 않았습니다.";
    MOVE_ROUND: "This walk has been on {cell} before, but nothing checks for that, so it goes on.",
        "{cell} 칸은 이번에 이미 지난 곳이지만, 검사하지 않으므로 계속 갑니다.";
    WALK_QUEUED: "{cell} is unseen, so it goes into the queue.",
        "{cell} 칸은 아직 방문하지 않았으므로 큐에 넣습니다.";
    WALK_POPPED: "Take {cell} from the queue and add it to the way, whose fate it will share.",
        "큐에서 {cell} 칸을 꺼내 경로에 더합니다. 한 경로의 칸은 결과가 모두 같습니다.";
    LEAVE: "The arrow of {cell} points out, so this walk escapes.",
        "{cell} 칸의 화살표가 밖을 가리키므로 탈출합니다.";
    STOP: "{cell} is a stop, so a path ends there and does not escape.",
        "{cell} 칸은 멈춤 칸이므로, 경로가 여기서 끝나 탈출하지 못합니다.";
    MEET_OWN: "The arrow leads back to {cell}, which is on this very walk: that is a loop.",
        "화살표가 이번에 이미 지난 {cell} 칸으로 돌아갑니다. 사이클입니다.";
    MEET_ESCAPING: "The arrow leads to {cell}, which is known to escape, so there is no need to go on.",
        "다음 칸 {cell}의 결과는 이미 탈출로 알고 있으므로 더 걸을 필요가 없습니다.";
    MEET_TRAPPED: "The arrow leads to {cell}, which is known not to escape, so there is no need to go on.",
        "다음 칸 {cell}에서는 탈출할 수 없음을 이미 알고 있으므로 더 걸을 필요가 없습니다.";
    MEET_MISTAKEN:
        "Here is the mistake: {cell} is visited, so this walk is called trapped, though that cell \
         escapes.",
        "여기가 실수입니다. {cell} 칸은 탈출하는 칸인데, 방문했다는 이유만으로 갇혔다고 판단합니다.";
    MEET_VISITED: "{cell} is visited, so this walk is called trapped, which happens to be right.",
        "{cell} 칸은 방문한 칸이므로 갇혔다고 판단합니다. 이번에는 우연히 맞았습니다.";
    START_ESCAPES: "Count the start, {cell}, as escaping, and forget the rest of the way.",
        "출발한 {cell} 칸만 탈출로 세고, 나머지 경로는 잊습니다.";
    START_TRAPPED: "The start, {cell}, does not escape; the rest of the way is forgotten.",
        "출발한 {cell} 칸은 탈출하지 못합니다. 나머지 경로는 잊습니다.";
    WAY_ESCAPES:
        "Every cell of the way leads to the same exit, so mark them all as escaping, which adds {count}.",
        "경로의 칸은 모두 같은 출구로 이어지므로 {count}칸 모두 탈출로 표시합니다.";
    WAY_TRAPPED: "Every cell of the way shares its end, so mark them all as trapped.",
        "경로의 칸은 모두 같은 곳에 이르므로 전부 갇힘으로 표시합니다.";
    WAY_STOPS: "Every cell of the way ends on that stop, so mark them all as not escaping.",
        "경로의 칸은 모두 그 멈춤 칸에서 끝나므로 전부 탈출하지 못한다고 표시합니다.";
    WAY_COUNTED: "The walk escaped, which adds {count}, but its cells are marked only as visited.",
        "탈출했으므로 {count}칸을 더합니다. 하지만 칸에는 방문했다는 표시만 남습니다.";
    WAY_DROPPED: "The walk is called trapped, so none of its cells is counted.",
        "갇혔다고 판단했으므로 이 경로의 칸은 세지 않습니다.";

    // Explain: backwards, and sets
    EXIT_QUEUED: "{cell} points out, so it escapes and goes into the queue.",
        "{cell} 칸은 밖을 가리키므로 탈출합니다. 큐에 넣습니다.";
    EXIT_POPPED: "Take {cell} from the queue, count it, and look for neighbours that point at it.",
        "큐에서 {cell} 칸을 꺼내 세고, 이 칸을 가리키는 이웃을 찾습니다.";
    FEEDER_QUEUED: "{cell} points at {other}, which escapes, so it escapes too and goes into the queue.",
        "{cell} 칸은 탈출하는 {other} 칸을 가리키므로 역시 탈출합니다. 큐에 넣습니다.";
    JOIN: "{cell} points at {other}, so the two share one fate: join their sets.",
        "{cell} 칸이 {other} 칸을 가리키므로 둘은 결과가 같습니다. 두 집합을 합칩니다.";
    JOIN_OUTSIDE: "{cell} points out, so join its set to the outside.",
        "{cell} 칸이 밖을 가리키므로 이 칸의 집합을 바깥과 합칩니다.";
    JOIN_LOOP: "{cell} points at {other}, which is in the same set already: this arrow closes a loop.",
        "{cell} 칸이 가리키는 {other} 칸은 이미 같은 집합입니다. 이 화살표로 사이클이 생깁니다.";

    // Explain: searches through walls
    SEARCH_START: "The search starts at {cell}, which costs nothing.",
        "{cell}에서 탐색을 시작합니다. 출발점의 비용은 0입니다.";
    POP_FRONT: "Take {cell} from the front: nothing waiting costs less, so its cost of {walls} is final.",
        "덱의 앞에서 {cell} 칸을 꺼냅니다. 더 싼 칸이 없으므로 비용이 확정됩니다({walls}).";
    POP_HEAP: "Take {cell} from the heap: nothing waiting costs less, so its cost of {walls} is final.",
        "힙에서 {cell} 칸을 꺼냅니다. 더 싼 칸이 없으므로 비용이 확정됩니다({walls}).";
    POP_PLAIN: "Take {cell}, at cost {walls}, only because it has waited longest.",
        "가장 먼저 넣었다는 이유만으로 {cell} 칸을 꺼냅니다(비용 {walls}).";
    POP_GOAL: "Take {cell}, at cost {walls}: it is the goal, so the search ends.",
        "{cell} 칸을 꺼냅니다(비용 {walls}). 도착점이므로 탐색을 끝냅니다.";
    OPEN_TO_FRONT: "{cell} is open, so the cost stays at {walls} and it goes to the front.",
        "{cell} 칸은 비어 있어 비용이 그대로({walls})이므로 앞에 넣습니다.";
    WALL_TO_BACK: "{cell} is a wall, so the cost rises to {walls} and it goes to the back.",
        "{cell} 칸은 벽이라 비용이 1 늘어나므로({walls}) 뒤에 넣습니다.";
    OPEN_TO_HEAP: "{cell} is open, so it joins the heap at the same cost, {walls}.",
        "{cell} 칸은 비어 있으므로 같은 비용({walls})으로 힙에 넣습니다.";
    WALL_TO_HEAP: "{cell} is a wall, so it joins the heap at one more, {walls}.",
        "{cell} 칸은 벽이므로 1 늘어난 비용({walls})으로 힙에 넣습니다.";
    PUSH_PLAIN: "{cell} is new, so it is marked at cost {walls} and goes to the back.",
        "{cell} 칸은 처음 보는 칸이므로 방문 표시를 하고 뒤에 넣습니다(비용 {walls}).";
    PUSH_MISTAKEN:
        "Here is the mistake: {cell} is marked at cost {walls} for good, though another way costs \
         {best}.",
        "여기가 실수입니다. 다른 길로 가면 비용이 {best}인데, {cell} 칸을 더 큰 비용({walls})으로 확정해 \
         버립니다.";

    // Explain: how it ends
    END_ESCAPING: "Every cell is settled, and the number that escape is {answer}.",
        "모든 칸의 결과가 정해졌습니다. 탈출하는 칸은 {answer}개입니다.";
    END_MOVES:
        "The number that escape is {answer}; on this grid simulate makes {simulate} moves, and dfs makes \
         {dfs}.",
        "탈출하는 칸은 {answer}개입니다. 이 격자에서 simulate는 {simulate}번, dfs는 {dfs}번 이동합니다.";
    END_REVERSE:
        "The queue is empty, so the cells never reached cannot escape, and the number that do is \
         {answer}.",
        "큐가 비었습니다. 닿지 못한 칸은 탈출할 수 없고, 탈출하는 칸은 {answer}개입니다.";
    END_WALLS: "The fewest walls to break is {answer}, along the marked way.",
        "표시한 길을 따라가면 벽을 가장 적게 부숩니다. 답은 {answer}입니다.";
    END_NO_WAY: "Nothing is left to take and the goal was not reached, so there is no way.",
        "더 꺼낼 칸이 없는데 도착점에 닿지 못했습니다. 길이 없습니다.";
    END_NEVER: "The walk will go round this loop for ever, so no answer comes; the right one is {right}.",
        "이 사이클을 끝없이 돌기 때문에 답이 나오지 않습니다. 정답은 {right}입니다.";
    END_WRONG: "It answers {answer}, which is wrong: the right answer is {right}.",
        "이 풀이의 답은 {answer}입니다. 틀렸습니다. 정답은 {right}입니다.";
    END_LUCKY: "It answers {answer}, which is right only because this grid does not spring the trap.",
        "이 풀이의 답은 {answer}입니다. 이 격자에서는 함정에 걸리지 않아 우연히 맞았습니다.";

    // Explain: labels
    STEP: "Step {step} of {steps}", "단계 {step} / {steps}";
    KEY: "Key", "범례";
    WAY: "Way", "경로";
    QUEUE: "Queue", "큐";
    DEQUE: "Deque", "덱";
    HEAP: "Heap, cheapest first", "힙(비용이 작은 순)";
    SETS: "Sets of two or more", "원소가 둘 이상인 집합";
    EMPTY: "empty", "비어 있음";
    MORE: "+{count} more", "외 {count}개";
    OUTSIDE: "out", "밖";
    COUNT_ESCAPING: "Escaping", "탈출";
    COUNT_MOVES: "Moves", "이동 횟수";
    COUNT_TAKEN: "Cells taken", "꺼낸 칸";
    COUNT_COST: "Cost now", "현재 비용";
    COUNT_JOINS: "Joins", "합친 횟수";
    TONE_FOCUS: "current cell", "현재 칸";
    TONE_WAY: "on the way", "경로";
    TONE_WAITING: "waiting", "대기 중";
    TONE_VISITED: "visited", "방문함";
    TONE_ESCAPES: "escapes", "탈출";
    TONE_TRAPPED: "trapped", "갇힘";
    TONE_STAYS: "trapped, or stops at o", "갇히거나 o에서 멈춤";
    KEY_WALLS: "# is a wall; numbers are costs in walls", "#은 벽, 숫자는 부순 벽의 수";
    KEY_SETS: "a number names the set of its cell", "숫자는 칸이 속한 집합의 이름";

    // Explain: the page's controls
    PLAY: "Play", "재생";
    PAUSE: "Pause", "일시정지";
    BACK: "Back", "이전";
    FORWARD: "Next", "다음";
    SLIDER: "Step", "단계";
    SPEED: "Speed", "속도";
    KEYBOARD: "Space plays or pauses. The arrow keys step, Home and End jump, and + and - change the speed.",
        "스페이스: 재생과 일시정지. 방향키: 한 단계씩. Home, End: 처음과 끝. +, -: 속도 조절.";
    NEEDS_SCRIPT: "This page needs JavaScript.", "이 페이지는 자바스크립트가 필요합니다.";
}
