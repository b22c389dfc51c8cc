//! What `explain` says. After a change here, run `scripts/subset-font`, so that a GIF has every letter.

table! {
    LESSON_TEXTS:

    // The usual name of each algorithm, and the questions
    NAME_SIMULATE: "Brute force", "완전 탐색";
    NAME_DFS: "DFS with memoisation", "DFS와 메모이제이션";
    NAME_BFS: "BFS along the path", "경로를 따라가는 BFS";
    NAME_REVERSE_BFS: "Reverse BFS", "역방향 BFS";
    NAME_UNION_FIND: "Union-find", "유니온 파인드";
    NAME_DEQUE: "0-1 BFS", "덱을 쓰는 0-1 BFS";
    NAME_DIJKSTRA: "Dijkstra's algorithm", "다익스트라";
    NAME_UNGUARDED: "A trap, walking with no guard", "함정, 사이클 검사 없는 탐색";
    NAME_SHARED_VISITED: "A trap, DFS with one visited mark", "함정, 방문 표시가 하나뿐인 DFS";
    NAME_PLAIN_QUEUE: "A trap, plain BFS", "함정, 일반 BFS";
    ASK_ESCAPING: "how many cells escape?", "탈출하는 칸은 몇 개일까?";
    ASK_LOOPS: "how many loops are there?", "사이클은 몇 개일까?";
    ASK_LONGEST: "which path is the longest?", "가장 긴 경로는?";
    ASK_LAST_CELL: "where does the path end?", "경로는 어디서 끝날까?";
    ASK_WALLS: "how few walls must break?", "벽을 최소 몇 개 부숴야 할까?";
    ASK_TURNS: "how few arrows must turn?", "화살표를 최소 몇 개 돌려야 할까?";

    // The idea of each algorithm
    IDEA_SIMULATE: "Walk from every cell in turn, and remember nothing from one walk to the next.",
        "칸마다 차례로 화살표를 따라 걷습니다. 앞선 탐색의 결과는 기억하지 않습니다.";
    IDEA_ONE_WALK: "Follow the arrows from the top left, until the path leaves the grid.",
        "왼쪽 위에서 출발해 격자를 벗어날 때까지 화살표를 따라갑니다.";
    IDEA_DFS: "Walk once and remember: each cell is unseen, trapped or escaping, so none is walked twice.",
        "재귀로 한 번만 걷고 기억합니다. 칸마다 미방문, 탈출 불가, 탈출을 적어 두므로 같은 길을 다시 걷지 \
         않습니다.";
    IDEA_DFS_LOOPS:
        "Mark the cells on the stack with 1 and finished ones with 2. A walk that meets a 1 has found a \
         new loop.",
        "스택에 있는 칸은 1, 끝난 칸은 2로 표시합니다. 1인 칸을 만나면 새 사이클을 찾은 것입니다.";
    IDEA_DFS_LENGTHS:
        "A cell's path is 1 longer than that of the next cell, so work each length out once, on the way \
         back.",
        "한 칸의 경로는 다음 칸의 경로보다 1만큼 깁니다. 재귀에서 돌아오면서 길이를 한 번씩만 구합니다.";
    IDEA_BFS: "Walk forward with a queue, keep the way, and then mark all of it as escaping or trapped.",
        "큐로 한 칸씩 나아가며 경로를 기록하고, 끝나면 경로 전체에 탈출 또는 탈출 불가를 표시합니다.";
    IDEA_REVERSE_BFS: "Start from the cells that point out, and follow the arrows backwards.",
        "밖을 가리키는 칸에서 시작해 화살표를 거꾸로 따라갑니다.";
    IDEA_UNION_FIND: "Join each cell to the one it points at, and count the set that holds the outside.",
        "각 칸을 그 칸이 가리키는 칸과 합친 뒤, 바깥이 속한 집합의 크기를 셉니다.";
    IDEA_UNION_FIND_LOOPS: "Join each cell to the one it points at. An arrow within one set closes a loop.",
        "각 칸을 그 칸이 가리키는 칸과 합칩니다. 같은 집합 안을 가리키는 화살표가 사이클을 만듭니다.";
    IDEA_DEQUE:
        "Open cells go to the front of a deque and walls to the back, so the cheapest cell always comes \
         out first.",
        "빈 칸은 덱의 앞에, 벽은 뒤에 넣습니다. 그래서 항상 비용이 가장 작은 칸이 먼저 나옵니다.";
    IDEA_DEQUE_TURNS:
        "A move along the arrow goes to the front of a deque and any other to the back, so the cheapest \
         cell always comes out first.",
        "화살표 방향의 이동은 덱의 앞에, 다른 이동은 뒤에 넣습니다. 그래서 항상 비용이 가장 작은 칸이 먼저 \
         나옵니다.";
    IDEA_DIJKSTRA: "Cells wait in a heap, which always gives up the cheapest.",
        "칸을 힙(우선순위 큐)에 넣어 두고, 항상 비용이 가장 작은 칸부터 꺼냅니다.";
    IDEA_UNGUARDED: "A trap: walk until the path leaves the grid, with no guard against loops.",
        "함정: 사이클 검사 없이, 격자를 벗어날 때까지 걷습니다.";
    IDEA_SHARED_VISITED:
        "A trap: all walks share one visited mark, and a walk that meets it counts as trapped.",
        "함정: 모든 탐색이 방문 표시 하나를 함께 쓰고, 방문한 칸을 만나면 탈출 불가로 봅니다.";
    IDEA_PLAIN_QUEUE: "A trap: a plain queue, with cells marked on push, goes by moves and not by cost.",
        "함정: 일반 큐에 넣으면서 방문 표시를 하면, 비용이 아니라 이동 횟수 순서로 탐색하게 됩니다.";
    NEXT_GRID: "Now grid {number} of {grids}. Every mark starts afresh.",
        "격자 {grids}개 중 {number}번째입니다. 모든 표시를 초기화합니다.";

    // Walks
    BEGIN: "Start a new walk at {cell}, as if nothing had been seen yet.",
        "{cell}에서 새로 출발합니다. 앞에서 본 것은 모두 잊었습니다.";
    BEGIN_ONLY: "The walk starts at {cell}.", "{cell}에서 출발합니다.";
    BEGIN_UNSEEN: "No walk has been on {cell} yet, so start one there.",
        "{cell} 칸은 아직 방문하지 않았으므로 여기서 출발합니다.";
    MOVE: "Follow the arrow to {cell}, since the path goes on.",
        "길이 이어지므로 화살표를 따라 {cell} 칸으로 갑니다.";
    MOVE_AGAIN: "Follow the arrow to {cell} once more: an earlier walk was here, but nothing was remembered.",
        "{cell} 칸으로 또 갑니다. 전에 지난 칸이지만 결과를 기억해 두지 않았습니다.";
    MOVE_MISTAKEN: "Here is the mistake: this walk has been on {cell} before, but nothing checks for that.",
        "여기가 실수입니다. {cell} 칸은 이번에 이미 지난 곳인데 검사하지 않습니다.";
    MOVE_ROUND: "The walk goes on round the loop, to {cell}.", "사이클을 계속 돌아 {cell} 칸으로 갑니다.";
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
        "다음 칸 {cell}의 결과는 이미 탈출 불가로 알고 있으므로 더 걸을 필요가 없습니다.";
    MEET_MISTAKEN:
        "Here is the mistake: {cell} is visited, so this walk is called trapped, though that cell \
         escapes.",
        "여기가 실수입니다. {cell} 칸은 탈출하는 칸인데, 방문했다는 이유만으로 탈출 불가로 판단합니다.";
    MEET_WRONGLY: "{cell} is visited, so this walk too is wrongly called trapped.",
        "{cell} 칸은 방문한 칸이므로 이 경로도 탈출 불가로 잘못 판단합니다.";
    MEET_VISITED: "{cell} is visited, so this walk is called trapped, which happens to be right.",
        "{cell} 칸은 방문한 칸이므로 탈출 불가로 판단합니다. 이번에는 우연히 맞았습니다.";
    START_ESCAPES: "Count the start, {cell}, as escaping, and forget the rest of the way.",
        "출발한 {cell} 칸만 탈출로 세고, 나머지 경로는 잊습니다.";
    START_TRAPPED: "The start, {cell}, does not escape; the rest of the way is forgotten.",
        "출발한 {cell} 칸은 탈출 불가입니다. 나머지 경로는 잊습니다.";
    WAY_ESCAPES:
        "Every cell of the way leads to the same exit, so mark them all as escaping, which adds {count}.",
        "경로의 칸은 모두 같은 출구로 이어지므로 {count}칸 모두 탈출로 표시합니다.";
    WAY_TRAPPED: "Every cell of the way shares its end, so mark them all as trapped.",
        "경로의 칸은 모두 같은 곳에 이르므로 전부 탈출 불가로 표시합니다.";
    WAY_STOPS: "Every cell of the way ends on that stop, so mark them all as not escaping.",
        "경로의 칸은 모두 그 멈춤 칸에서 끝나므로 전부 탈출 불가로 표시합니다.";
    WAY_COUNTED: "The walk escaped, which adds {count}, but its cells are marked only as visited.",
        "탈출했으므로 {count}칸을 더합니다. 하지만 칸에는 방문했다는 표시만 남습니다.";
    WAY_DROPPED: "The walk is called trapped, so none of its cells is counted.",
        "탈출 불가로 판단했으므로 이 경로의 칸은 세지 않습니다.";

    // Recursion
    CALL_FIRST: "{cell} is marked 0, unseen, so call dfs there, and mark it 1 for now.",
        "{cell} 칸은 0(미방문)이므로 dfs를 호출하고, 일단 1로 표시합니다.";
    CALL_NEXT: "Follow the arrow to {cell}, which is unseen: it goes on the stack, marked 1 for now.",
        "화살표를 따라간 {cell} 칸은 미방문입니다. 스택에 쌓고 일단 1로 표시합니다.";
    CALL_FOR_LENGTH: "{cell} has no length yet, so it goes on the stack.",
        "{cell} 칸은 아직 길이를 모르므로 스택에 쌓습니다.";
    RETURN_ESCAPING: "Return to {cell}: what it points at escapes, so mark it 2.",
        "{cell} 칸으로 돌아옵니다. 가리키는 곳이 탈출이므로 2로 표시합니다.";
    RETURN_TRAPPED: "Return to {cell}: its path does not escape, so it stays marked 1.",
        "{cell} 칸으로 돌아옵니다. 경로가 탈출하지 못하므로 1(탈출 불가)로 둡니다.";
    RETURN_FINISHED: "Return to {cell}, and mark it 2: its loop has been counted.",
        "{cell} 칸으로 돌아와 2로 표시합니다. 이 칸이 이르는 사이클은 이미 셌습니다.";
    RETURN_LENGTH: "Return to {cell}: its path is 1 longer than the next one, which makes {length}.",
        "{cell} 칸으로 돌아옵니다. 다음 칸보다 1만큼 길므로 길이는 {length}입니다.";
    RETURN_ON_LOOP: "Return to {cell}: it lies on the loop, so its length is the loop's, {length}.",
        "{cell} 칸으로 돌아옵니다. 사이클 위의 칸이므로 길이는 사이클과 같은 {length}입니다.";
    MEET_FINISHED: "The arrow leads to {cell}, which is marked 2, so this walk finds no new loop.",
        "다음 칸 {cell}의 표시는 2이므로 새 사이클은 없습니다.";
    MEET_LENGTH:
        "The arrow leads to {cell}, whose length is known to be {length}, so there is no need to go on.",
        "다음 칸 {cell}의 길이({length})는 이미 알고 있으므로 더 걸을 필요가 없습니다.";

    // Backwards, and sets
    EXIT_QUEUED: "{cell} points out, so it escapes and goes into the queue.",
        "{cell} 칸은 밖을 가리키므로 탈출합니다. 큐에 넣습니다.";
    EXIT_POPPED: "Take {cell} from the queue, count it, and look for neighbours that point at it.",
        "큐에서 {cell} 칸을 꺼내 세고, 이 칸을 가리키는 이웃을 찾습니다.";
    FEEDER_QUEUED: "{cell} points at {other}, which escapes, so it escapes too and goes into the queue.",
        "{cell} 칸은 탈출하는 {other} 칸을 가리키므로 역시 탈출합니다. 큐에 넣습니다.";
    FIND: "{cell} points at {other}. Find their sets: they differ.",
        "{cell} 칸이 {other} 칸을 가리킵니다. 각자의 집합을 찾아 보니 서로 다릅니다.";
    FIND_OUTSIDE: "{cell} points out. Find its set, and that of the outside.",
        "{cell} 칸이 밖을 가리킵니다. 이 칸의 집합과 바깥의 집합을 찾습니다.";
    JOIN: "The cells of both sets share one fate, so join them as {set}.",
        "두 집합의 칸은 결과가 모두 같으므로 하나로 합칩니다({set}).";
    JOIN_LOOP: "{cell} points at {other}, which is in the same set already: this arrow closes a loop.",
        "{cell} 칸이 가리키는 {other} 칸은 이미 같은 집합입니다. 이 화살표로 사이클이 생깁니다.";

    // Searches
    SEARCH_START: "The search starts at {cell}, which costs nothing.",
        "{cell}에서 탐색을 시작합니다. 출발점의 비용은 0입니다.";
    POP_FRONT: "Take {cell} from the front: nothing waiting costs less, so its cost of {cost} is final.",
        "덱의 앞에서 {cell} 칸을 꺼냅니다. 비용이 더 작은 칸이 없으므로 비용이 확정됩니다({cost}).";
    POP_HEAP: "Take {cell} from the heap: nothing waiting costs less, so its cost of {cost} is final.",
        "힙에서 {cell} 칸을 꺼냅니다. 비용이 더 작은 칸이 없으므로 비용이 확정됩니다({cost}).";
    POP_PLAIN: "Take {cell}, at cost {cost}, only because it has waited longest.",
        "가장 먼저 넣었다는 이유만으로 {cell} 칸을 꺼냅니다(비용 {cost}).";
    POP_STALE: "Take {cell}, and drop it: it has since been reached for less, at cost {cost}.",
        "{cell} 칸을 꺼내지만 버립니다. 그 사이 더 작은 비용({cost})으로 도달했습니다.";
    POP_GOAL: "Take {cell}, at cost {cost}: it is the goal, so the search ends.",
        "{cell} 칸을 꺼냅니다(비용 {cost}). 도착점이므로 탐색을 끝냅니다.";
    PUSH: "{why}, so {whither}", "{why}. 그래서 {whither}";
    IS_OPEN: "{cell} is open", "{cell} 칸은 비어 있습니다";
    IS_WALL: "{cell} is a wall", "{cell} 칸은 벽입니다";
    IS_ALONG: "{cell} lies along the arrow", "{cell} 칸은 화살표 방향입니다";
    IS_ASIDE: "{cell} needs the arrow turned", "{cell} 칸으로 가려면 화살표를 돌려야 합니다";
    FREE_TO_FRONT: "the cost stays at {cost} and it goes to the front.", "비용 그대로({cost}) 앞에 넣습니다.";
    PAID_TO_BACK: "the cost rises to {cost} and it goes to the back.", "비용을 1 늘려({cost}) 뒤에 넣습니다.";
    FREE_TO_HEAP: "it joins the heap at the same cost, {cost}.", "같은 비용({cost})으로 힙에 넣습니다.";
    PAID_TO_HEAP: "it joins the heap at one more, {cost}.", "1 늘어난 비용({cost})으로 힙에 넣습니다.";
    PUSH_PLAIN: "{cell} is new, so it is marked at cost {cost} and goes to the back.",
        "{cell} 칸은 처음 보는 칸이므로 방문 표시를 하고 뒤에 넣습니다(비용 {cost}).";
    PUSH_MISTAKEN:
        "Here is the mistake: {cell} is marked at cost {cost} for good, though another way costs {best}.",
        "여기가 실수입니다. 다른 길로 가면 비용이 {best}인데, {cell} 칸을 더 큰 비용({cost})으로 확정해 \
         버립니다.";

    // How it ends
    END_ESCAPING: "Every cell is settled, and the number that escape is {answer}.",
        "모든 칸의 결과가 정해졌습니다. 탈출하는 칸은 {answer}개입니다.";
    END_MOVES:
        "On this grid simulate makes {simulate} moves, and dfs makes {dfs}. The number that escape is \
         {answer}.",
        "이 격자에서 simulate는 {simulate}번, dfs는 {dfs}번 이동합니다. 탈출하는 칸은 {answer}개입니다.";
    END_REVERSE:
        "The queue is empty, so the cells never reached cannot escape, and the number that do is \
         {answer}.",
        "큐가 비었습니다. 닿지 못한 칸은 탈출 불가이고, 탈출하는 칸은 {answer}개입니다.";
    END_LOOPS: "Every cell has been seen, and the number of loops is {answer}.",
        "모든 칸을 살펴봤습니다. 사이클은 {answer}개입니다.";
    END_LONGEST:
        "Every cell has its length. The marked path is a longest one: it starts at {cell}, and its length \
         is {length}.",
        "모든 칸의 길이를 구했습니다. {cell}에서 출발하는 표시한 경로가 가장 길고, 길이는 {length}입니다.";
    END_LAST_CELL: "The path ends at {cell}, and the judge counts rows and columns from 1.",
        "경로는 {cell} 칸에서 끝납니다. 이 문제는 행과 열을 1부터 셉니다.";
    END_IN_LOOP: "The path never ends.", "경로가 끝나지 않습니다.";
    END_WALLS: "Along the marked way, the fewest walls to break is {answer}.",
        "표시한 길을 따라가면 벽을 가장 적게 부숩니다. 부수는 벽은 {answer}개입니다.";
    END_ONE_MORE: "One more jump reaches the goal.", "도착점에 닿으려면 한 번 더 뛰어야 합니다.";
    END_TURNS: "Along the marked way, the fewest arrows to turn is {answer}.",
        "표시한 길을 따라가면 화살표를 가장 적게 돌립니다. 돌리는 화살표는 {answer}개입니다.";
    END_NO_WAY: "Nothing is left to take and the goal was not reached, so there is no way.",
        "더 꺼낼 칸이 없는데 도착점에 닿지 못했습니다. 길이 없습니다.";
    END_NEVER: "The walk will go round this loop for ever, so no answer comes; the right one is {right}.",
        "이 사이클을 끝없이 돌기 때문에 답이 나오지 않습니다. 정답은 {right}입니다.";
    END_WRONG: "It answers {answer}, which is wrong: the right answer is {right}.",
        "이 풀이의 답은 {answer}입니다. 틀렸습니다. 정답은 {right}입니다.";
    END_LUCKY: "It answers {answer}, which is right only because this grid does not spring the trap.",
        "이 풀이의 답은 {answer}입니다. 이 격자에서는 함정에 걸리지 않아 우연히 맞았습니다.";
    END_JUDGE: "The judge's answer is {answer}.", "이 문제의 정답은 {answer}입니다.";
    CAPTION_WRONG: "Wrong: {answer}", "오답: {answer}";
    CAPTION_NEVER: "Never ends", "끝나지 않음";
    CAPTION_RIGHT: "Right: {answer}", "정답: {answer}";

    // Lists and counts
    STEP: "Step {step} of {steps}", "단계 {step} / {steps}";
    WAY: "Way", "경로";
    STACK: "Stack", "스택";
    QUEUE: "Queue", "큐";
    DEQUE: "Deque", "덱";
    HEAP: "Heap", "힙";
    SETS: "The two sets (and their sizes)", "두 집합";
    FRONT: "front", "앞";
    REAR: "back", "뒤";
    BOTTOM: "bottom", "바닥";
    TOP: "top", "맨 위";
    CHEAPEST: "cheapest", "최소";
    DEAREST: "dearest", "최대";
    EMPTY: "empty", "비어 있음";
    MORE: "+{count} more", "외 {count}개";
    SET_NAMED: "set {name}", "집합 {name}";
    OUTSIDE: "the outside's set", "바깥의 집합";
    SET_OF: "{set} ({count})", "{set}({count}칸)";
    COUNT_ESCAPING: "Escaping", "탈출";
    COUNT_LOOPS: "Loops", "사이클";
    COUNT_LONGEST: "Longest", "최대 길이";
    COUNT_MOVES: "Moves", "이동 횟수";
    COUNT_TAKEN: "Cells taken", "꺼낸 칸";
    COUNT_COST: "Cost now", "현재 비용";
    COUNT_JOINS: "Joins", "합친 횟수";

    // The key
    KEY: "Key", "범례";
    KEY_FOCUS: "current cell", "현재 칸";
    KEY_OTHER: "the cell it points at", "가리키는 칸";
    KEY_ARROW: "arrow", "화살표";
    KEY_OPEN: "open", "빈 칸";
    KEY_WALL: "wall", "벽";
    KEY_SOLID: "cannot be broken", "부술 수 없는 벽";
    KEY_STOP: "stop", "멈춤 칸";
    KEY_VOID: "no cell", "칸 없음";
    KEY_START: "start", "출발점";
    KEY_GOAL: "goal", "도착점";
    KEY_WAY: "on the way", "경로";
    KEY_STACK: "on the stack", "스택에 있음";
    KEY_WAITING: "waiting", "대기 중";
    KEY_VISITED: "visited", "방문함";
    KEY_ESCAPES: "escapes", "탈출";
    KEY_TRAPPED: "trapped", "탈출 불가";
    KEY_STAYS: "does not escape", "탈출 불가 또는 멈춤";
    KEY_LONGEST: "a longest path", "가장 긴 경로";
    KEY_LOOP: "on a loop", "사이클 위";
    KEY_REACHED_WALL: "visited wall", "방문한 벽";
    KEY_BROKEN: "broken wall", "부순 벽";
    KEY_TURNED: "turned arrow", "돌린 화살표";
    KEY_COST: "reached at cost 2", "비용 2로 도달";
    KEY_MARKS: "mark: 0 unseen, 1 trapped, 2 escaping", "표시: 0 미방문, 1 탈출 불가, 2 탈출";
    KEY_LOOP_MARKS: "mark: 0 unseen, 1 on the stack, 2 finished", "표시: 0 미방문, 1 스택에 있음, 2 끝남";
    KEY_LENGTH: "its path visits 2 cells", "경로의 길이가 2";
    KEY_SET: "in set 2; each set has a colour", "집합 2의 칸. 집합마다 색이 다름";
    KEY_MISTAKE: "the mistake", "실수한 곳";

    // The page's controls
    CODE: "Code", "코드";
    PLAY: "Play", "재생";
    PAUSE: "Pause", "일시정지";
    BACK: "Back", "이전";
    FORWARD: "Next", "다음";
    SLIDER: "Step", "단계";
    SPEED: "Speed", "속도";
    STEP_LINK: "A link to this step", "이 단계로 가는 링크";
    TO_MISTAKE: "Go to the mistake", "실수한 단계로 이동";
    KEYBOARD: "Space plays or pauses. The arrow keys step, Home and End jump, and + and - change the speed.",
        "스페이스: 재생과 일시정지. 방향키: 한 단계씩. Home, End: 처음과 끝. +, -: 속도 조절.";
    NEEDS_SCRIPT: "This page needs JavaScript.", "이 페이지는 자바스크립트가 필요합니다.";
}
