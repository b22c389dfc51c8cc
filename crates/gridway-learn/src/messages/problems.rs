//! What the problems ask, and the kinds of input that `generate` writes for them.

table! {
    PROBLEM_TEXTS:

    ASKS_BOJ17090: "count the cells whose arrows lead off the grid",
        "미로 탈출하기: 화살표를 따라가면 밖으로 나가는 칸의 수";
    ASKS_BOJ1261: "fewest walls to break from corner to corner",
        "알고스팟: 왼쪽 위에서 오른쪽 아래까지 부수는 벽의 최소 개수";
    ASKS_BOJ2665: "fewest walls across a square in which 0 is the wall",
        "미로만들기: 0이 벽인 정사각형에서 부수는 벽의 최소 개수";
    ASKS_BOJ14497: "fewest walls between two marked cells, plus 1",
        "주난의 난: 표시된 두 칸 사이 벽의 최소 개수에 1을 더한 값";
    ASKS_BOJ16724: "count the loops in a grid of U, D, L and R",
        "피리 부는 사나이: U, D, L, R 격자에 있는 사이클의 수";
    ASKS_BOJ15559: "count the loops in a grid of N, S, W and E",
        "내 선물을 받아줘: N, S, W, E 격자에 있는 사이클의 수";
    ASKS_LC2290: "fewest walls from corner to corner of a JSON grid",
        "JSON 격자의 왼쪽 위에서 오른쪽 아래까지 부수는 벽의 최소 개수";
    ASKS_LC1368: "fewest arrows to turn for a path from corner to corner",
        "왼쪽 위에서 오른쪽 아래로 가도록 돌리는 화살표의 최소 개수";
    ASKS_CF1607F: "a start whose path visits the most cells", "가장 많은 칸을 지나는 경로의 출발점";
    ASKS_ABC265C: "the last cell of the path from the top left", "왼쪽 위에서 출발한 경로의 마지막 칸";

    KIND_RANDOM: "random cells", "무작위 칸";
    KIND_SMALLEST: "the smallest size, with random cells", "최소 크기, 무작위 칸";
    KIND_LONGEST_PATH: "one path that winds through the whole grid", "격자 전체를 구불구불 지나는 경로 하나";
    KIND_SHORT_PATHS: "arrows to the nearest edge, or no walls",
        "가장 가까운 가장자리를 향한 화살표, 또는 벽이 없는 격자";
    KIND_MANY_LOOPS: "arrows in facing pairs, or pillars to go round",
        "둘씩 마주 보는 화살표, 또는 돌아가야 하는 기둥";
    KIND_ONE_ROW: "one row, or as few as the judge allows", "한 행, 또는 문제가 허용하는 가장 적은 행";
    KIND_ONE_COLUMN: "one column, or as few as the judge allows", "한 열, 또는 문제가 허용하는 가장 적은 열";
    KIND_LARGEST: "the largest size, with random cells", "최대 크기, 무작위 칸";
    KIND_ALL_WALLS: "walls wherever they may be", "놓을 수 있는 모든 칸이 벽";
    KIND_MANY_GRIDS: "as many grids as one input may hold", "입력 하나에 담을 수 있는 만큼의 격자";

    DEFEATS_UNGUARDED: "defeats a walk with no guard against loops", "사이클 검사가 없는 탐색의 반례";
    DEFEATS_AFRESH: "defeats walking every path afresh", "메모이제이션 없는 탐색의 반례";
    DEFEATS_SHARED_VISITED: "defeats one visited mark for all walks", "방문 표시 하나만 쓰는 탐색의 반례";
    DEFEATS_RECURSION: "defeats recursion on a small stack", "스택이 작을 때 재귀의 반례";
    DEFEATS_MARK_ON_PUSH: "defeats marking a cell as it is pushed",
        "큐에 넣을 때 방문 표시를 하는 탐색의 반례";
    DEFEATS_SWAPPED_SIZE: "defeats reading the two sizes in the wrong order",
        "행과 열의 수를 바꿔 읽는 풀이의 반례";
    DEFEATS_RIGHT_DOWN: "defeats moving only right and down", "오른쪽과 아래쪽으로만 움직이는 풀이의 반례";
    DEFEATS_PLAIN_QUEUE: "defeats a plain queue with cells marked on push", "일반 큐를 쓰는 BFS의 반례";
    DEFEATS_FIRST_TOUCH: "defeats answering on first touching the goal",
        "도착점을 보자마자 답하는 풀이의 반례";
    DEFEATS_NO_OUTPUT: "defeats printing nothing", "아무것도 출력하지 않는 풀이의 반례";
    DEFEATS_EXTRA_OUTPUT: "defeats printing more than the answer", "답 외의 것을 출력하는 풀이의 반례";
    DEFEATS_OFF_BY_ONE: "defeats an answer that is 1 too high or too low", "답이 1만큼 어긋나는 풀이의 반례";
    DEFEATS_DIGITS_AS_NUMBER: "defeats reading a row of digits as one number",
        "한 행을 수 하나로 읽는 풀이의 반례";
    DEFEATS_INVERTED_WALLS: "defeats taking walls for open cells", "벽과 빈 칸을 뒤바꾼 풀이의 반례";
    DEFEATS_MISSING_DIRECTION: "defeats leaving out a direction", "방향 하나를 빠뜨린 풀이의 반례";
    DEFEATS_WRONG_DIRECTION: "defeats mixing up two directions", "방향을 서로 바꾼 풀이의 반례";
    DEFEATS_BOUNDS: "defeats leaving out a row or column at the edge",
        "가장자리의 행이나 열을 빠뜨린 풀이의 반례";
    DEFEATS_SMALL_INFINITY: "defeats a small number used as infinity", "무한대로 쓴 값이 작은 풀이의 반례";
    DEFEATS_OVERFLOW: "defeats a type too small for the answer", "자료형이 작아 오버플로가 나는 풀이의 반례";
    DEFEATS_SIZE_LIMIT: "defeats an array that is too small", "배열이 작은 풀이의 반례";
    DEFEATS_NO_RESET: "defeats keeping values from one grid to the next",
        "격자마다 초기화하지 않는 풀이의 반례";
}
