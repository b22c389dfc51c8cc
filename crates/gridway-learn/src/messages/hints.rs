//! The hints: what the program was seen to do, why that happens, and the fix.

table! {
    HINT_TEXTS:

    // Approaches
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
        "Your answers are those of a search with one visited mark for all walks, which takes every visited \
         cell for trapped. But an earlier walk may have escaped through that cell. Keep three states: \
         unseen, trapped and escaping. To watch it: `gridway explain shared-visited`.",
        "모든 탐색이 방문 표시 하나를 함께 쓰고, 방문한 칸을 만나면 탈출 불가로 처리하는 풀이와 답이 \
         같습니다. 하지만 앞선 탐색이 그 칸을 지나 탈출했을 수도 있습니다. 미방문, 탈출 불가, 탈출의 세 \
         상태를 구분하세요. 과정 보기: `gridway explain shared-visited --locale ko`";
    HINT_SHARED_VISITED_LOOPS:
        "Your answers are those of a search with one visited mark for all walks, which counts a loop for \
         every walk. But a walk that meets an earlier one only joins that one's loop. Mark each cell with \
         the number of its walk, and count a loop only when a walk meets itself.",
        "모든 탐색이 방문 표시 하나를 함께 쓰고, 탐색마다 사이클을 하나씩 세는 풀이와 답이 같습니다. \
         하지만 앞선 탐색을 만난 경로는 이미 센 사이클에 합류할 뿐입니다. 칸마다 탐색 번호를 적고, 자기 \
         번호를 만났을 때만 세세요.";
    HINT_SHARED_VISITED_LENGTHS:
        "Your answers are those of a search with one visited mark for all walks, which ends a walk at any \
         visited cell. But the path goes on from there. Keep each cell's length, and add it when a walk \
         meets that cell.",
        "모든 탐색이 방문 표시 하나를 함께 쓰고, 방문한 칸에서 경로를 끝내는 풀이와 답이 같습니다. 하지만 \
         경로는 그 칸에서도 이어집니다. 칸마다 경로의 길이를 기억해 두고(메모이제이션), 그 칸을 만나면 \
         더하세요.";
    HINT_RECURSION:
        "Your program runs out of stack on a long path, but is right on small grids. A path can visit \
         every cell, at one call for each. {fix}",
        "작은 격자에서는 맞지만, 경로가 길면 재귀가 너무 깊어져 스택이 넘칩니다. 경로 하나가 모든 칸을 \
         지날 수 있고, 칸마다 호출이 하나씩 쌓입니다. {fix}";
    DEEPER_IN_PYTHON: "Walk in a loop instead, or raise the limit with `sys.setrecursionlimit({cells})`.",
        "반복문으로 바꾸거나 `sys.setrecursionlimit({cells})`처럼 한도를 늘리세요.";
    DEEPER_IN_JAVA:
        "Walk in a loop instead, or recurse in a thread with a large stack: `new Thread(null, task, \
         \"main\", 1 << 28)`.",
        "반복문으로 바꾸거나 `new Thread(null, task, \"main\", 1 << 28)`처럼 스택이 큰 스레드에서 \
         실행하세요.";
    DEEPER_IN_JAVASCRIPT:
        "Walk in a loop instead. Node.js allows about 10,000 calls, unless it is started with \
         `--stack-size`, as gridway does when it is given the source file.",
        "반복문으로 바꾸세요. Node.js는 `--stack-size` 없이 실행하면 호출을 1만 번쯤만 쌓을 수 있습니다. \
         소스 파일을 주면 gridway가 이 옵션을 붙여 실행합니다.";
    DEEPER_ELSEWHERE: "Walk in a loop instead, and keep large arrays out of the function that recurses.",
        "반복문으로 바꾸고, 재귀 함수 안에는 큰 배열을 두지 마세요.";
    HINT_RIGHT_DOWN:
        "Your answers are those of the best way that moves only right and down. A cheaper way may have to \
         go left or up, which neither one pass over the grid nor a plain queue that stops at the goal can \
         find. Take the cheapest cell first, in all four directions: that is 0-1 BFS, or Dijkstra's \
         algorithm. To watch it: `gridway explain {problem}`.",
        "오른쪽과 아래쪽으로만 움직일 때의 최솟값과 답이 같습니다. 비용을 줄이려면 왼쪽이나 위쪽으로 \
         돌아가야 할 수도 있어서, 격자를 한 번 훑는 DP나 도착점에서 바로 멈추는 일반 BFS로는 부족합니다. \
         0-1 BFS나 다익스트라로 비용이 작은 칸부터 네 방향을 모두 탐색하세요. 과정 보기: `gridway explain \
         {problem} --locale ko`";
    HINT_PLAIN_QUEUE:
        "Your answers are those of a plain queue with cells marked on push. That finds the fewest moves, \
         and misses a longer way that costs less. Use a deque: free moves to the front, the others to the \
         back (0-1 BFS). To watch it: `gridway explain plain-queue`, then `gridway explain {problem}`.",
        "일반 큐에 넣으면서 방문 표시를 하는 BFS와 답이 같습니다. 이 방법은 이동 횟수가 가장 적은 길을 \
         찾을 뿐, 더 길어도 비용이 작은 길은 놓칩니다. 덱을 써서 비용이 0인 이동은 앞에, 1인 이동은 뒤에 \
         넣으세요(0-1 BFS). 과정 보기: `gridway explain plain-queue --locale ko`, `gridway explain \
         {problem} --locale ko`";
    HINT_FIRST_TOUCH:
        "Your program finds no answer on a 1 x 1 grid, where the start is the goal. That happens when you \
         answer on first touching the goal as a neighbour: here it is nobody's neighbour. Check for the \
         goal when you take a cell out of the queue.",
        "출발점이 곧 도착점인 1 x 1 격자에서 답을 내지 못합니다. 이웃 칸이 도착점일 때 답을 내는 풀이에서 \
         생기는 일입니다. 이 격자에는 이웃 칸이 없습니다. 큐에서 칸을 꺼낼 때 도착점인지 확인하세요.";
    HINT_FIRST_TOUCH_TURNS:
        "Your answers are those of a search that answers on first touching the goal as a neighbour. But \
         the goal may later be reached for less, and on a 1 x 1 grid it is nobody's neighbour. Check for \
         the goal when you take a cell out of the queue.",
        "이웃 칸이 도착점이면 바로 답을 내는 탐색과 답이 같습니다. 하지만 도착점에 나중에 더 작은 비용으로 \
         닿을 수도 있고, 1 x 1 격자에는 이웃 칸이 없습니다. 큐에서 칸을 꺼낼 때 도착점인지 확인하세요.";
    HINT_MARK_ON_PUSH:
        "Your answers are those of a search that marks a cell on push. Here the cost sits on the move, not \
         on the cell, so a cell first reached by turning an arrow may later be reached for free. Mark a \
         cell when it is popped, or push it again whenever its cost falls.",
        "큐에 넣을 때 방문 표시를 하는 탐색과 답이 같습니다. 이 문제는 비용이 칸이 아니라 이동에 붙어 \
         있어서, 화살표를 바꿔 먼저 도달한 칸에 나중에 비용 없이 도달할 수도 있습니다. 꺼낼 때 방문 표시를 \
         하거나, 비용이 줄어들 때마다 다시 넣으세요.";

    // Output
    HINT_NO_OUTPUT: "Your program ends without printing anything, whatever the input. {fix}",
        "어떤 입력에서도 아무것도 출력하지 않고 끝납니다. {fix}";
    PRINT_IN_PYTHON:
        "Check that the answer is printed and not just returned, and that your main function is called.",
        "답을 return만 하고 print하지 않았는지, 메인 함수를 호출했는지 확인하세요.";
    PRINT_IN_JAVA:
        "Check that the answer is printed, and call `flush()` on a BufferedWriter or PrintWriter before \
         the end.",
        "답을 출력하는지 확인하고, BufferedWriter나 PrintWriter를 쓴다면 끝내기 전에 `flush()`를 \
         호출하세요.";
    PRINT_ELSEWHERE:
        "Check that the answer is printed and not just returned, and that it goes to standard output.",
        "답을 return만 하지 않았는지, 표준 출력으로 내보내는지 확인하세요.";
    PRINT_BY_DRIVER:
        "If it is a bare solution for LeetCode, give gridway the source file with no `--`, and gridway \
         calls it.",
        "LeetCode용 함수만 있는 풀이라면 `--` 없이 소스 파일을 주세요. gridway가 그 함수를 호출합니다.";
    HINT_EXTRA_OUTPUT:
        "Your program prints the right answer, but other text with it. A judge compares all of the output, \
         so remove prompts, labels and debugging lines, or send them to standard error.",
        "정답은 맞지만 다른 내용도 함께 출력합니다. 채점기는 출력 전체를 비교하므로 안내 문구나 디버깅 \
         출력은 지우거나 표준 에러로 보내세요.";
    HINT_FRACTION:
        "Your answer has the right value, but a decimal point, which a judge does not accept. Keep costs \
         and counts in integers, and start them at 0 and not 0.0.",
        "값은 맞지만 소수점이 붙어 있어 채점기가 받아 주지 않습니다. 비용과 개수는 정수형에 담고, 0.0이 \
         아니라 0에서 시작하세요.";
    HINT_HIDDEN_OUTPUT:
        "Your program prints the right answer, but with a character that does not show: {mark}. A judge \
         counts it as part of the answer. Look for a byte order mark (utf-8-sig), `std::ends` in place of \
         `std::endl`, or a colour code.",
        "정답은 맞지만 눈에 보이지 않는 문자({mark})가 함께 출력됩니다. 채점기는 이것도 답의 일부로 \
         봅니다. BOM(utf-8-sig), `std::endl` 대신 쓴 `std::ends`, 색상 코드가 있는지 찾아보세요.";
    HINT_ONE_TOO_HIGH:
        "Your answer is always 1 too high. Look at where the count starts, whether the first or the last \
         cell is counted, and whether a mark of 1 for the start is taken off at the end.",
        "답이 항상 정답보다 1 큽니다. 세기 시작하는 값, 첫 칸이나 마지막 칸을 세는지, 출발점을 1로 \
         표시했다면 끝에서 빼는지 확인하세요.";
    HINT_ONE_TOO_LOW:
        "Your answer is always 1 too low. Look at where the count starts, and whether the first or the \
         last step is counted.",
        "답이 항상 정답보다 1 작습니다. 세기 시작하는 값과, 첫 단계나 마지막 단계를 세는지 확인하세요.";
    HINT_CELL_OFF_BY_ONE:
        "The cell that you print is always off by 1. The judge counts rows and columns from 1.",
        "출력한 칸의 좌표가 항상 1만큼 어긋납니다. 이 문제는 행과 열을 1부터 셉니다.";

    // Reading the input
    HINT_SWAPPED_SIZE:
        "Your program is right once the two sizes are swapped, so it reads them as `{read}`. This problem \
         gives them as `{given}`. On a square grid the mistake does not show.",
        "두 크기를 바꿔 주면 정답을 냅니다. 크기를 `{read}` 순서로 읽고 있지만, 이 문제는 `{given}` 순서로 \
         줍니다. 정사각형 입력에서는 이 실수가 드러나지 않습니다.";
    HINT_DIGITS_PARTED:
        "Your program is right once there are spaces between the digits, so it reads a whole row as one \
         number. The judge gives no spaces. Read each row as a string, and take it a character at a time.",
        "숫자 사이에 공백을 넣어 주면 정답을 냅니다. 한 행 전체를 수 하나로 읽고 있습니다. 이 문제의 \
         입력에는 공백이 없으므로, 행을 문자열로 읽어 한 글자씩 나누세요.";
    HINT_DIGITS_AS_CODES:
        "Your program takes the character '1' for its code, 49, and '0' for 48. Subtract '0' from each \
         character, or compare it with '1' in quotes.",
        "문자 '1'을 문자 코드 49로, '0'을 48로 쓰고 있습니다. 글자마다 '0'을 빼거나, 따옴표를 붙인 '1'과 \
         비교하세요.";
    HINT_DIGITS_OVERFLOW:
        "Your program fails once a row has more than {most} digits, unless the first ones are 0. So it \
         reads a row as one number, which gets too large. Read each row as a string, and take it a \
         character at a time.",
        "한 행이 {most}자리를 넘으면 틀리고, 앞자리가 0이면 괜찮습니다. 행을 수 하나로 읽어서 값이 넘치는 \
         것입니다. 행을 문자열로 읽어 한 글자씩 나누세요.";
    HINT_INVERTED_WALLS:
        "Your program is right once 0 and 1 are swapped, so it takes walls for open cells and the reverse. \
         In this problem {wall} is the wall.",
        "0과 1을 바꿔 주면 정답을 냅니다. 벽과 빈 칸을 거꾸로 보고 있습니다. 이 문제에서 벽은 \
         {wall}입니다.";
    HINT_NO_RESET:
        "Your program is right on each of these grids alone, and wrong when they come in one input. \
         Something is left over from the grid before. Reset every array, mark and best value for each \
         grid.",
        "격자를 하나씩 주면 맞지만, 한 입력에 함께 주면 틀립니다. 앞 격자의 값이 남아 있습니다. 격자마다 \
         배열, 방문 표시, 최댓값을 모두 초기화하세요.";

    // Directions and edges
    HINT_NEVER_MOVES:
        "Your answers are those of a search that never moves {ways}. Check that the table of directions \
         has all four, and that the loop over it runs from 0 to 3.",
        "{ways} 방향으로는 가지 않는 탐색과 답이 같습니다. 방향 배열(dx, dy)에 네 방향이 모두 있는지, \
         반복문이 0부터 3까지 도는지 확인하세요.";
    HINT_NEVER_FOLLOWS:
        "Your answers are those of a program that never follows an arrow that points {way} ({symbol}). \
         Check that all four symbols are handled, and spelt as in the input.",
        "{way} 방향 화살표({symbol})를 따라가지 않는 풀이와 답이 같습니다. 네 가지 문자를 모두 처리하는지, \
         입력과 같은 글자로 적었는지 확인하세요.";
    HINT_MOVES_DIAGONALLY:
        "Your answers are those of a search that can move {ways}. Only the four straight moves are \
         allowed. In the table of directions, each pair needs exactly one 0.",
        "{ways} 방향으로도 움직이는 탐색과 답이 같습니다. 상하좌우로만 움직일 수 있습니다. 방향 배열(dx, \
         dy)의 각 쌍에는 0이 정확히 하나 있어야 합니다.";
    HINT_MIXED_WAYS:
        "Your program has directions mixed up: {mixes}. Check the table of directions against the symbols. \
         Row 0 is the top, so up takes 1 from the row.",
        "방향이 뒤바뀌었습니다: {mixes}. 방향 배열(dx, dy)과 문자의 순서를 맞춰 보세요. 0행이 맨 위이므로, \
         위로 가면 행이 1 줄어듭니다.";
    MIXED_WAY: "at {symbol} it goes {taken}, not {meant}", "{symbol} 칸에서 {meant} 대신 {taken}";
    HINT_LEAVES_OUT:
        "Your answers are those of a program that takes {lines} for outside the grid. Look at the test for \
         the edge: with indices from 0, a cell is on the grid if `0 <= row < rows` and `0 <= col < cols`.",
        "{lines} 부분을 격자 밖으로 보는 풀이와 답이 같습니다. 범위 검사를 확인하세요. 0부터 셀 때 격자 \
         안의 조건은 `0 <= row < rows`, `0 <= col < cols`입니다.";
    HINT_NEVER_STARTS:
        "Your answers are those of a program that starts no walk in {lines}. Check where the loops over \
         the rows and the columns begin and end.",
        "{lines}에서는 탐색을 시작하지 않는 풀이와 답이 같습니다. 행과 열을 도는 반복문의 시작과 끝을 \
         확인하세요.";
    HINT_OVERRUNS:
        "Your program goes wrong only when a path leaves the grid past {lines}. Look at the test for that \
         edge: with indices from 0, a cell is on the grid if `0 <= row < rows` and `0 <= col < cols`. An \
         index of -1 may give no error.",
        "경로가 {lines} 너머로 나갈 때만 틀립니다. 인덱스가 -1이어도 에러가 나지 않을 수 있으니 그쪽의 \
         범위 검사를 확인하세요. 0부터 셀 때 격자 안의 조건은 `0 <= row < rows`, `0 <= col < cols`입니다.";
    HINT_GOES_ROUND:
        "Your answers are those of a search that may step past {lines}, and go round outside the grid. \
         Look at the test for the edge: with indices from 0, a cell is on the grid if `0 <= row < rows` \
         and `0 <= col < cols`.",
        "{lines} 너머로 나가 격자 밖으로 돌아가는 탐색과 답이 같습니다. 범위 검사를 확인하세요. 0부터 셀 \
         때 격자 안의 조건은 `0 <= row < rows`, `0 <= col < cols`입니다.";
    HINT_WRAPS:
        "Your answers are those of a search that steps off one edge and comes back in at the other. Test \
         the row and the column against both ends before you use them: an index of -1, or one past the end \
         of a row, may name another cell and give no error.",
        "한쪽 가장자리로 나가면 반대쪽으로 들어오는 탐색과 답이 같습니다. 행과 열을 쓰기 전에 양쪽 범위를 \
         모두 검사하세요. 인덱스가 -1이거나 행의 끝을 넘어도 에러 없이 다른 칸을 가리킬 수 있습니다.";
    WAY_RIGHT: "right", "오른쪽";
    WAY_DOWN: "down", "아래쪽";
    WAY_LEFT: "left", "왼쪽";
    WAY_UP: "up", "위쪽";
    WAY_DOWN_RIGHT: "down-right", "오른쪽 아래";
    WAY_DOWN_LEFT: "down-left", "왼쪽 아래";
    WAY_UP_LEFT: "up-left", "왼쪽 위";
    WAY_UP_RIGHT: "up-right", "오른쪽 위";
    LAST_COLUMN: "the last column", "마지막 열";
    LAST_ROW: "the last row", "마지막 행";
    FIRST_COLUMN: "the first column", "첫 열";
    FIRST_ROW: "the first row", "첫 행";
    AND: " and ", "과 ";
    OR: " or ", "이나 ";

    // Numbers that are too small
    HINT_SMALL_INFINITY:
        "Your program is right while the answer is at most {most}, and past that it always prints \
         {output}. The value that stands for infinity, or a bound on the cost, is too small: the answer \
         can reach {highest}. Use 1000000000.",
        "답이 {most} 이하일 때는 맞지만, 그보다 크면 출력이 항상 {output}입니다. 무한대(INF)로 쓴 값이나 \
         비용의 상한이 너무 작습니다. 답은 {highest}까지 커질 수 있으니 1000000000처럼 큰 값을 쓰세요.";
    HINT_OVERFLOW:
        "Your program is right while the answer is at most {most}, and past that it wraps round. A type of \
         {bits} bits, such as {name}, is too small: the answer can reach {highest}. Use int.",
        "답이 {most} 이하일 때는 맞지만, 그보다 크면 오버플로가 납니다. {name} 같은 {bits}비트 자료형은 \
         너무 작습니다. 답은 {highest}까지 커질 수 있으니 int를 쓰세요.";
    HINT_SIZE_LIMIT:
        "Your program is right up to {size}, and fails past that. The judge's inputs go up to {largest}. \
         Look for an array, a queue or a bound of about that size, or a little less.",
        "{size}까지는 맞지만, 그보다 크면 실패합니다. 이 문제의 입력은 {largest}까지 주어집니다. 크기가 \
         그쯤이거나 조금 작은 배열, 큐, 상한을 찾아보세요.";
    SIZE_ROWS: "{size} rows", "{size}행";
    SIZE_COLS: "{size} columns", "{size}열";
    SIZE_SQUARE: "{size} x {size} ({cells} cells)", "{size} x {size}({cells}칸)";
    SIZE_PATH: "a path of {size} cells", "경로 길이 {size}칸";
}
