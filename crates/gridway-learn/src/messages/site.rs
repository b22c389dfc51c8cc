//! What the site says of grids and their answers. The names of its own controls are in `web/src/page/words.ts`.

table! {
    SITE_TEXTS:

    // Answers
    COUNTS_ESCAPING: "Cells that escape", "탈출하는 칸";
    COUNTS_WALLS: "Fewest walls to break", "부숴야 하는 벽의 최소 개수";
    COUNTS_TURNS: "Fewest arrows to turn", "돌려야 하는 화살표의 최소 개수";
    COUNTS_BASINS: "Basins", "유역";
    COUNTS_COST: "Cost of the cheapest route", "최소 비용";
    ESCAPE_DETAILS: "Trapped: {trapped}. Loops: {loops}.", "탈출 불가 {trapped}칸, 사이클 {loops}개.";
    STOPPING_DETAILS: "Stopping: {stopping}.", "멈추는 칸 {stopping}개.";
    REPAIR_DETAILS: "Cells set free: {freed}.", "새로 탈출하는 칸: {freed}개";
    ROUTE_DETAILS: "Moves on this route: {moves}.", "이 경로의 이동 횟수: {moves}번";
    DRAIN_DETAILS: "Every cell has a way down and out.", "모든 칸에서 물이 흘러 나갈 길을 찾았습니다.";
    NO_WAY: "No way leads from the start to the goal.", "출발점에서 도착점으로 가는 길이 없습니다.";

    MARK_ESCAPES: "escapes", "탈출";
    MARK_TRAPPED: "trapped", "탈출 불가";
    MARK_ON_LOOP: "on a loop", "사이클";
    MARK_FREED: "set free", "새로 탈출";
    MARK_TURNED: "turned", "돌린 화살표";
    MARK_OPEN: "open", "빈 칸";
    MARK_WALL: "wall", "벽";
    MARK_BROKEN: "broken wall", "부순 벽";

    // Sketches as text
    READ_AS_INPUT: "Read as an input of {problem}.", "{problem} 문제의 입력으로 읽었습니다.";
    READ_FIRST_GRID: "Read as an input of {problem}. This is the first of {grids} grids.",
        "{problem} 문제의 입력으로 읽었습니다. 격자 {grids}개 중 첫 번째입니다.";
    ASKS_OTHERWISE: "Its own question differs from the one answered here: {summary}.",
        "이 문제가 묻는 것은 여기에 표시되는 답과 다릅니다({summary}).";
    READ_AS_GRID: "This is no judge's input, and was read as a plain grid.",
        "채점 문제의 입력 형식이 아니어서 일반 격자로 읽었습니다.";
    CELL_CANNOT_BE_DRAWN:
        "cell {cell} cannot be drawn here, where there are only four arrows, open cells and walls. Such a grid can \
         be opened as a file",
        "{cell} 칸은 여기서 그릴 수 없습니다. 네 방향 화살표, 빈 칸, 벽만 그릴 수 있습니다. 이런 격자는 파일로 여세요";
    CANNOT_BE_DRAWN:
        "a grid of {shape} cannot be drawn here: each side must be from 1 to {most}. A larger one can be \
         opened as a file",
        "{shape} 격자는 여기서 그릴 수 없습니다. 각 변은 1부터 {most}까지입니다. 더 큰 격자는 파일로 여세요";
    OTHER_SORT_OF_GRID: "{problem} takes another sort of grid", "{problem} 문제의 격자는 종류가 다릅니다";
    ENDS_ARE_CORNERS:
        "this problem always goes from the top left to the bottom right. Baekjoon 14497 keeps a start and a goal",
        "이 문제는 항상 왼쪽 위에서 오른쪽 아래로 갑니다. 출발점과 도착점은 백준 14497 형식에 담을 수 있습니다";
    LINK_IS_DAMAGED: "the grid in this link is damaged, and may have been cut short; ask for the link again",
        "링크에 담긴 격자가 손상되었습니다. 중간에 잘렸을 수 있으니 링크를 다시 받아 보세요";

    // Files
    TOO_LARGE_FOR_BROWSER:
        "this file is too large for a browser, which takes at most {megabytes} MB and {side} x {side} cells, or \
         less where memory is short; open it with the gridway command",
        "이 파일은 브라우저에서 열기에 너무 큽니다. 최대 {megabytes} MB, {side} x {side}칸이며 메모리가 부족하면 \
         그보다 작습니다. 명령줄 도구 gridway로 여세요";

    // Judges
    ON_BAEKJOON: "Baekjoon {number}", "백준 {number}";
}
