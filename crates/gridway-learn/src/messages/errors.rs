//! Errors and warnings. Each names the place, the cause and the fix.

table! {
    ERROR_TEXTS:

    LABEL_ERROR: "error", "오류";
    LABEL_WARNING: "warning", "경고";
    LABEL_NOTE: "note", "참고";

    // The command line
    NO_SUCH_PROBLEM: "there is no problem {name}; choose one of {names}",
        "{name} 문제는 없습니다. 다음 중에서 고르세요: {names}";
    NO_SUCH_KIND: "{problem} has no kind {name}; choose one of {names}",
        "{problem} 문제에는 {name} 종류가 없습니다. 다음 중에서 고르세요: {names}";
    FIXED_SIDE: "the kind `{kind}` always has --{side} {usual}; for another size, use --kind random",
        "`{kind}` 종류의 크기는 항상 같습니다(--{side} {usual}). 다른 크기가 필요하면 --kind random을 \
         쓰세요";
    NOTHING_DEFEATS: "no grid of {shape} was found that defeats `{name}`; try {usual}",
        "{shape} 격자에서는 `{name}`의 반례를 찾지 못했습니다. {usual}로 해 보세요";
    PROBLEM_FIRST:
        "name the problem first, as in `gridway stress 1261 main.cpp`; `gridway stress` lists them",
        "`gridway stress 1261 main.cpp`처럼 문제를 먼저 적으세요. 문제 목록은 `gridway stress`로 볼 수 \
         있습니다";
    DASHES_FIRST:
        "give the source file alone, or put `--` before the command, as in `gridway stress 1261 -- python3 \
         main.py`",
        "소스 파일만 적거나, `gridway stress 1261 -- python3 main.py`처럼 실행 명령 앞에 `--`를 적으세요";
    EXPLAIN_NEEDS_FILE: "the report goes to standard output, so give --explain a file, such as why.html",
        "표준 출력에는 결과가 나가므로 --explain에는 why.html 같은 파일을 적으세요";
    NO_JUDGE_LIMITS: "this judge's limits are not known, so --judge-limits changes nothing",
        "이 문제의 채점 제한은 확인하지 못했으므로 --judge-limits는 효과가 없습니다";
    NO_MEMORY_LIMIT:
        "this problem's memory limit is not known, so --judge-limits holds the program to its time alone",
        "이 문제의 메모리 제한은 확인하지 못했으므로 --judge-limits는 시간만 제한합니다";
    UNKNOWN_ARGUMENT: "unexpected argument '{argument}'; --help lists the right ones",
        "알 수 없는 인자입니다: '{argument}'. 쓸 수 있는 인자는 --help로 확인하세요";
    INVALID_VALUE: "invalid value '{value}' for '{argument}'; --help says what it takes",
        "'{argument}'에 쓸 수 없는 값입니다: '{value}'. 쓸 수 있는 값은 --help로 확인하세요";

    // Files
    STANDARD_INPUT: "standard input", "표준 입력";
    NO_SUCH_FILE: "cannot be read: there is no such file; check its name and its folder",
        "파일이 없습니다. 이름과 폴더를 확인하세요";
    CANNOT_READ: "cannot be read: {cause}", "읽을 수 없습니다: {cause}";
    CANNOT_READ_GRID: "{cause}", "격자를 읽을 수 없습니다: {cause}";
    CANNOT_WRITE: "{cause}", "파일을 쓸 수 없습니다: {cause}";
    CANNOT_SAVE: "cannot save a case in the folder {folder}: {cause}",
        "{folder} 폴더에 반례를 저장할 수 없습니다: {cause}";
    CANNOT_WRITE_TEMPORARY: "cannot write a temporary file: {cause}", "임시 파일을 쓸 수 없습니다: {cause}";
    INPUT_TOO_LONG: "a judge's input is limited to {megabytes} MB; `escape` and `breach` take any size",
        "문제의 입력은 {megabytes} MB까지입니다. 더 큰 격자에는 `escape`나 `breach`를 쓰세요";
    INPUT_IS_BINARY: "this is a binary file; a judge's input is plain text",
        "바이너리 파일입니다. 문제의 입력은 일반 텍스트여야 합니다";
    INPUT_IS_EMPTY: "the input is empty; give a file in the judge's format",
        "입력이 비어 있습니다. 문제의 입력 형식에 맞는 파일을 주세요";
    TYPE_THE_INPUT: "waiting for input: type or paste it, then press {keys}",
        "표준 입력을 읽습니다. 입력하거나 붙여 넣은 뒤 {keys} 키로 끝내세요";

    // A judge's input
    AT_LINE: "line {line}, column {column}: {cause}", "{line}번째 줄, {column}번째 글자: {cause}";
    EXPECTED_NUMBERS: "expected `{names}`, in whole numbers from 1",
        "1 이상의 정수로 된 `{names}` 값이 와야 합니다";
    NAMES_ROWS_COLS: "rows cols", "세로(행) 가로(열)";
    NAMES_COLS_ROWS: "cols rows", "가로(열) 세로(행)";
    NAMES_SIDE: "side", "한 변의 길이";
    NAMES_COUNT: "number of grids", "격자의 수";
    NAMES_ENDS: "start-row start-col goal-row goal-col", "출발 행, 출발 열, 도착 행, 도착 열";
    ENDS_BEFORE: "the input ends before {what}; is it cut short?",
        "입력이 중간에 끝났습니다. 빠진 부분: {what}";
    THE_COUNT: "the number of grids", "격자의 수";
    THE_SIZE: "the size line of a grid", "격자의 크기";
    THE_ENDS: "the start and the goal", "출발점과 도착점";
    THE_ROW: "row {row} of {rows}", "{rows}행 중 {row}번째 행";
    GOES_ON: "the input goes on after its last row; correct the size above it",
        "마지막 행 뒤에 입력이 더 있습니다. 위에 적은 크기를 고치세요";
    LOOKS_SWAPPED: "the sizes look swapped: this judge writes `{order}`, so make it `{fixed}`",
        "크기의 순서가 바뀐 것 같습니다. 이 문제는 `{order}` 순서이므로 `{fixed}`처럼 적으세요";
    UNKNOWN_SYMBOL: "found {symbol}, but this problem's cells are {symbols}",
        "{symbol} 문자가 있습니다. 이 문제의 칸에 쓸 수 있는 것: {symbols}";
    UNKNOWN_VALUE: "cell {cell} holds {value}, but this problem's cells are {symbols}",
        "{cell} 칸의 값이 {value}입니다. 이 문제의 칸에 쓸 수 있는 것: {symbols}";
    ROW_LENGTH: "this row's length is {found}, but the size line says {cols}",
        "이 행의 길이는 {found}인데, 위에 적은 크기는 {cols}입니다";
    NOT_JSON: "expected a JSON list of rows, such as [[1,1],[1,1]]: {cause}",
        "[[1,1],[1,1]]처럼 행을 나열한 JSON이어야 합니다: {cause}";
    JSON_IS_EMPTY: "the grid is empty; it needs a row with a cell, as in [[1]]",
        "격자가 비어 있습니다. [[1]]처럼 칸이 하나는 있어야 합니다";
    JSON_ROW_LENGTH: "row {row} has length {found}, but row 0 has length {cols}",
        "{row}행의 길이는 {found}인데, 0행의 길이는 {cols}입니다";
    START_MARK: "start `*`", "출발점 `*`";
    GOAL_MARK: "goal `#`", "도착점 `#`";
    END_ELSEWHERE: "the {name} is at `{found}` in the grid, not at `{given}`",
        "격자에서 {name}의 위치는 `{found}`인데, 여기에 적힌 위치는 `{given}`입니다";
    END_COUNT: "the grid needs one {name}, but has {marks}",
        "격자에 {name} 표시가 하나 있어야 하는데 {marks}개 있습니다";

    // A judge's limits
    SIDES_RUN: "the grid has {shape}, but the judge's sides run from {least} to {most}",
        "격자가 {shape}인데, 이 문제에서 한 변은 {least} 이상 {most} 이하입니다";
    CELLS_RUN: "the grid has {shape}, but the judge's grids have from {least} to {most} cells",
        "격자가 {shape}인데, 이 문제에서 칸의 수는 {least} 이상 {most} 이하입니다";
    MUST_BE_SQUARE: "the grid has {shape}, but the judge's grids are square",
        "격자가 {shape}인데, 이 문제의 격자는 정사각형입니다";
    TOO_MANY_GRIDS: "the judge gives at most {boards} grids and {cells} cells in all",
        "이 문제의 입력은 격자 {boards}개, 모두 합쳐 {cells}칸까지입니다";
    CORNER_IS_WALL: "the corner {cell} is a wall, but the judge keeps it open",
        "모서리 {cell} 칸이 벽인데, 이 문제에서는 항상 비어 있습니다";
    POINTS_OFF: "cell {cell} points off the grid, but in this problem no arrow does",
        "{cell} 칸이 격자 밖을 가리키는데, 이 문제에는 그런 화살표가 없습니다";
    LACKS_END: "the grid lacks an end", "격자에 출발점이나 도착점이 없습니다";
    NEED_NOT_BE_RIGHT: "{fault}; a program need not be right on such an input",
        "{fault}. 이런 입력에서는 프로그램이 틀려도 됩니다";

    // The program under test
    NO_PROGRAM: "no program was given; name its source file, or put its command after `--`",
        "테스트할 프로그램이 없습니다. 소스 파일을 적거나 `--` 뒤에 실행 명령을 적으세요";
    SOURCE_AND_COMMAND: "give a source file or a command after `--`, not both",
        "소스 파일과 `--` 뒤의 명령 중 하나만 적으세요";
    NOT_SOURCE:
        "{name} is no source file ({extensions}). To test anything else, put `--` before the command, as \
         in `gridway stress 1261 -- ./a.out`",
        "{name}: 소스 파일({extensions})이 아닙니다. 다른 프로그램은 `gridway stress 1261 -- ./a.out`처럼 \
         `--` 뒤에 실행 명령을 적으세요";
    SOURCE_IS_BINARY: "this is a binary file, not source code", "소스 코드가 아니라 바이너리 파일입니다";
    NO_TOOL: "{language} needs `{tool}`, which is not on the PATH; install {package}",
        "{language} 프로그램에 필요한 `{tool}` 명령이 PATH에 없습니다. 설치할 것: {package}";
    TOOL_FAILS: "{language} needs `{tool}`, which does not work here; install {package}. It says: {words}",
        "{language} 프로그램에 필요한 `{tool}` 명령이 동작하지 않습니다. 설치할 것: {package}. 명령의 \
         출력: {words}";
    NO_METHOD:
        "the solution has no `{method}`, which {problem} calls; check its name, and the problem's number",
        "{problem} 문제가 호출하는 `{method}` 함수가 풀이에 없습니다. 함수 이름과 문제 번호를 확인하세요";
    NO_DRIVER:
        "a bare solution is taken in C++, Python, Java and JavaScript. In {language}, add a `main` that \
         reads the JSON grid from standard input and prints the answer",
        "함수만 있는 풀이는 C++, Python, Java, JavaScript에서만 받습니다. {language}에서는 표준 입력의 \
         JSON 격자를 읽고 답을 출력하는 `main`을 추가하세요";
    COMPILER_FAILED: "`{tool}` was stopped, since it took too much time or memory",
        "`{tool}` 명령이 시간이나 메모리를 너무 많이 써서 중단했습니다";
    CANNOT_START: "cannot start {name}: {cause}", "{name} 프로그램을 시작할 수 없습니다: {cause}";
    IS_SOURCE: "it is source code; leave out the `--`, and gridway compiles and runs it",
        "소스 코드입니다. `--` 없이 적으면 gridway가 컴파일하고 실행합니다";
    IS_COMPILER:
        "it is a compiler, not your program; give the source file alone, as in `gridway stress 1261 \
         main.cpp`",
        "풀이가 아니라 컴파일러입니다. `gridway stress 1261 main.cpp`처럼 소스 파일만 적으세요";
    LACKS_SCRIPT: "there is no file {file}; check its name and its folder",
        "{file} 파일이 없습니다. 이름과 폴더를 확인하세요";
    LACKS_CLASS:
        "Java cannot find its class; give the source file alone, as in `gridway stress 1261 Main.java`",
        "Java가 클래스를 찾지 못했습니다. `gridway stress 1261 Main.java`처럼 소스 파일만 적으세요";
    IS_QUOTED: "there is no such program. The command runs without a shell, so do not put it in quotes",
        "그런 프로그램이 없습니다. 명령은 셸 없이 실행되므로 따옴표로 묶지 마세요";
    NOT_ON_PATH: "it is not on the PATH; write ./{name}", "PATH에 없습니다. ./{name}처럼 적으세요";
    LACKS_INTERPRETER: "the interpreter on its first line is missing", "첫 줄에 적힌 인터프리터가 없습니다";
    NO_SUCH_PROGRAM: "there is no such program; check the name, or compile it first",
        "그런 프로그램이 없습니다. 이름을 확인하거나 먼저 컴파일하세요";
    NOT_EXECUTABLE: "it is not an executable file; put its interpreter first",
        "실행 파일이 아닙니다. 앞에 인터프리터를 적으세요";
    CANNOT_WATCH: "cannot watch the program: {cause}", "프로그램의 실행을 지켜볼 수 없습니다: {cause}";
    INTERRUPTED: "interrupted", "중단되었습니다";

    // Explanations
    GRID_TOO_LARGE: "{grid} is too large to follow; the limit is {most} rows and {most} columns",
        "{grid}는 너무 커서 과정을 보여 줄 수 없습니다. {most}행 {most}열까지 가능합니다";
    THIS_GRID: "this grid", "이 격자";
    GRID_OF: "a grid of {shape}", "{shape} 격자";
    TOO_MANY_STEPS:
        "this grid is too large to follow: it takes {steps} steps, and the limit is {most}; use a smaller \
         one",
        "이 격자는 {steps}단계가 걸려 한도({most}단계)를 넘습니다. 더 작은 격자를 쓰세요";
    GIF_TOO_LONG:
        "this grid takes {steps} steps, and the limit for a GIF is {most}; use a smaller one, or write \
         .html",
        "이 격자는 {steps}단계가 걸려 GIF의 한도({most}단계)를 넘습니다. 더 작은 격자를 쓰거나 .html로 \
         저장하세요";
    DOES_NOT_SUIT: "`{algorithm}` does not answer {problem}; choose one of {names}",
        "`{algorithm}` 알고리즘으로는 {problem} 문제를 풀 수 없습니다. 다음 중에서 고르세요: {names}";
    ALGORITHM_TWICE: "--algorithm goes with a problem, as in `gridway explain 1261 --algorithm dijkstra`",
        "--algorithm은 `gridway explain 1261 --algorithm dijkstra`처럼 문제와 함께 씁니다";
    EXPLAIN_TAKES_INPUT:
        "this is a source file, and `explain` takes an input. To watch the case on which it fails: \
         `gridway stress {problem} FILE --explain why.html`",
        "소스 파일입니다. `explain`에는 입력 파일을 주세요. 이 풀이의 반례를 보려면: `gridway stress \
         {problem} FILE --explain why.html`";
    NO_SUCH_LESSON: "there is no algorithm or problem {name}; choose one of {names}",
        "{name}: 그런 알고리즘이나 문제는 없습니다. 다음 중에서 고르세요: {names}";
    JUDGE_FIXES_VALUES:
        "a judge's input has fixed symbols, so leave out the flags that give values a meaning",
        "문제의 입력은 문자의 뜻이 정해져 있습니다. 값의 뜻을 정하는 옵션은 빼세요";
    SHOWS_EXAMPLE: "this shows the built-in example; `gridway explain {name} -` reads standard input",
        "내장 예제를 보여 줍니다. 표준 입력을 읽으려면: `gridway explain {name} -`";
}
