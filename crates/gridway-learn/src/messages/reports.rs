//! What `stress` reports, but for its hints.

table! {
    REPORT_TEXTS:

    // Progress and verdicts
    COMPILING: "Compiling {file}...", "{file} 컴파일 중...";
    TRYING: "Trying {stage}...", "{stage} 실행 중...";
    SHRINKING: "Got {verdict}. Shrinking the input...", "{verdict} 발견. 반례를 줄이는 중...";
    DIAGNOSING: "Looking for the mistake...", "실수를 찾는 중...";
    ONE_AT_A_TIME:
        "a failure went away when the program ran alone, so the test began again with one run at a time. \
         The program may keep a file of its own, or read a variable that it never set",
        "프로그램을 단독으로 실행하니 실패가 사라져서, 한 번에 하나씩 실행하며 처음부터 다시 \
         테스트했습니다. 프로그램이 파일을 쓰거나, 초기화하지 않은 변수를 읽고 있을 수 있습니다";
    STAGE_GIVEN: "your input", "지정한 입력";
    STAGE_SAMPLES: "the samples", "예제";
    STAGE_SMALL: "small cases", "작은 입력";
    STAGE_LARGE: "the largest cases", "최대 크기 입력";
    ACCEPTED: "AC: right on all {cases} cases. The slowest took {slowest} s, and the limit is {limit} s.",
        "AC: 테스트 {cases}개를 모두 맞혔습니다. 최장 실행 시간은 {slowest}초, 제한은 {limit}초입니다.";
    WRONG_ANSWER: "wrong answer", "틀렸습니다";
    COMPILE_ERROR: "compile error", "컴파일 에러";
    TOO_MUCH_OUTPUT: "wrong answer: stopped after {megabytes} MB of output",
        "출력 초과: {megabytes} MB 넘게 출력해서 중단했습니다";
    EXIT_STATUS: "runtime error: exit status {status}", "런타임 에러: 종료 코드 {status}";
    KILLED: "runtime error: killed by signal {name}", "런타임 에러: 시그널 {name}";
    STOPPED_FOR_MEMORY: "runtime error: stopped at {megabytes} MB of memory",
        "런타임 에러: {megabytes} MB 넘게 사용해서 중단했습니다";
    OUT_OF_MEMORY: "needs more than the memory limit of {megabytes} MB",
        "메모리 초과: 제한은 {megabytes} MB입니다";
    OUT_OF_TIME: "still running at the time limit of {limit} s",
        "시간 초과: 제한 {limit}초 안에 끝나지 않았습니다";
    IDLE: "asleep or waiting, long past the time limit of {limit} s",
        "시간 초과: 제한 {limit}초가 한참 지나도록 계산 없이 기다리고 있습니다";

    // Time and memory
    USED: "Used: {seconds} s, {megabytes} MB.", "사용량: {seconds}초, {megabytes} MB.";
    JUDGE_ALLOWS: "The judge allows {seconds} s and {megabytes} MB{language}.",
        "채점 제한{language}: {seconds}초, {megabytes} MB.";
    JUDGE_ALLOWS_TIME: "The judge allows {seconds} s; its memory limit is not known.",
        "채점 제한: {seconds}초. 메모리 제한은 확인하지 못했습니다.";
    JUDGE_UNKNOWN: "The judge's limits are not known.", "이 문제의 채점 제한은 확인하지 못했습니다.";
    FOR_LANGUAGE: " for {language}", "({language} 기준)";
    OVER_JUDGES_LIMITS: "That is more than the judge allows. --judge-limits finds the input.",
        "채점 제한을 넘습니다. --judge-limits를 주면 그 입력을 찾아 줍니다.";
    NOT_JUDGES_LIMITS: "A browser cannot tell whether the program keeps to the judge's time and memory.",
        "채점 서버의 시간 제한과 메모리 제한을 지키는지는 브라우저에서 알 수 없습니다.";
    RIGHT_SO_FAR: "No mistake found: right on the {right} of {cases} cases that a browser can run.",
        "실수를 찾지 못했습니다. 테스트 {cases}개 중 브라우저에서 실행할 수 있는 {right}개를 모두 맞혔습니다.";
    BROWSERS_STACK:
        "On {cases} of the larger cases, the program recursed deeper than this browser's stack allows. That is \
         the browser's limit and not a mistake: a judge's stack can be far larger. The command tests those \
         cases too.",
        "큰 입력 {cases}개에서 재귀가 이 브라우저의 스택보다 깊어졌습니다. 풀이의 잘못이 아니라 브라우저의 \
         한계이며, 채점 서버의 스택은 훨씬 클 수 있습니다. 명령줄 도구로는 이 입력들도 테스트할 수 있습니다.";

    // A failure
    FOUND: "Case {case} failed ({stage}).", "{case}번째 테스트({stage})에서 실패했습니다.";
    SHRUNK: "Cells: {before} before shrinking, {after} after.",
        "칸 수: 줄이기 전 {before}개, 줄인 뒤 {after}개.";
    SHRUNK_IN_PART: "Cells: {before} before shrinking, {after} when it gave up.",
        "칸 수: 줄이기 전 {before}개, {after}개까지 줄이고 중단.";
    INPUT: "Input:", "반례 입력:";
    EXPECTED: "Expected output:", "정답:";
    ACTUAL: "Actual output:", "프로그램의 출력:";
    THE_ERROR: "The error:", "에러 내용:";
    STANDARD_ERROR: "The end of standard error:", "표준 에러의 끝부분:";
    NOTHING: "(nothing)", "(없음)";
    CUT_SHORT: "(cut short; lines in all: {lines}. --json gives more, and --save keeps the input)",
        "(전체 {lines}줄 중 일부. --json으로 더 보거나 --save로 입력을 저장하세요)";
    CUT_SHORT_IN_BROWSER: "(cut short; lines in all: {lines})", "(전체 {lines}줄 중 일부)";
    MORE_LINES: "(and {lines} more lines; --json gives them)", "(이하 {lines}줄은 --json으로 볼 수 있습니다)";
    HINT: "Hint ({name}):", "힌트 ({name}):";
    SEEN: "What was seen:", "더 살펴본 결과:";
    SAVED: "Saved as {input} and {output}", "저장한 파일: {input}, {output}";
    EXPLAINED: "Open {file} to watch this case solved step by step.",
        "{file} 파일을 열면 이 반례의 풀이 과정을 볼 수 있습니다.";
    TO_EXPLAIN: "To watch this case solved step by step, add `--explain why.html`.",
        "이 반례의 풀이 과정을 보려면 `--explain why.html`을 덧붙이세요.";
    NOT_EXPLAINED: "{file} was not written: {cause}", "{file} 파일은 쓰지 않았습니다: {cause}";
    NO_FAILING_CASE: "there is no failing case", "반례가 없습니다";
    REPEAT: "To repeat this run:", "같은 테스트를 다시 실행하려면:";
    DRAWN_ESCAPING: "The right answer, with [ ] round the cells that escape:",
        "정답 그림. [ ]는 탈출하는 칸입니다:";
    DRAWN_LOOPS: "The right answer, with [ ] round the cells on loops:",
        "정답 그림. [ ]는 사이클 위의 칸입니다:";
    DRAWN_ROUTE: "The right answer, with [ ] round a best way (# is a wall):",
        "정답 그림. [ ]는 최적 경로, #은 벽입니다:";
    DRAWN_TURNS: "The right answer, with [ ] round the path and ( ) round the turned arrows:",
        "정답 그림. [ ]는 경로, ( )는 방향을 바꾼 화살표입니다:";
    DRAWN_LONGEST: "The right answer, with [ ] round a longest path:", "정답 그림. [ ]는 가장 긴 경로입니다:";
    DRAWN_PATH: "The right answer, with [ ] round the path from the top left:",
        "정답 그림. [ ]는 왼쪽 위에서 출발한 경로입니다:";

    // What a crash means
    CRASH_INDEX:
        "An index lies outside its array. Check that a cell is on the grid before you look at it, and that \
         rows and columns are not mixed up.",
        "인덱스가 배열의 범위를 벗어났습니다. 칸을 읽기 전에 격자 안인지 확인하는지, 행과 열이 바뀌지 \
         않았는지 살펴보세요.";
    CRASH_LINE_END:
        "A line that is read with `readline` keeps its line end, which is no digit. Add `.rstrip()`.",
        "`readline`으로 읽은 줄에는 끝에 개행 문자가 남아 있습니다. `.rstrip()`을 붙이세요.";
    CRASH_NUMBER:
        "The program tried to read a number from text that is no number, or is too long for one. Compare \
         what you read with the input above.",
        "수로 읽을 수 없는 글자를 수로 읽으려 했습니다. 입력을 읽는 부분을 위의 입력과 비교해 보세요.";
    CRASH_INPUT_ENDED:
        "The program reads more than the input holds. Compare what you read with the input above.",
        "입력에 있는 것보다 더 많이 읽고 있습니다. 입력을 읽는 부분을 위의 입력과 비교해 보세요.";
    CRASH_FILE:
        "The program opens a file, but a judge gives its input on standard input. Remove the line that \
         opens the file before you submit.",
        "프로그램이 파일을 열고 있지만, 채점기는 표준 입력으로 입력을 줍니다. 제출하기 전에 파일을 여는 \
         줄을 지우세요.";
    CRASH_DEV_STDIN:
        "'dev/stdin' has no slash in front, so it is found only from the root folder. Write '/dev/stdin', \
         or give gridway the source file with no `--`.",
        "'dev/stdin' 앞에 슬래시가 없어서 루트 폴더에서만 열립니다. '/dev/stdin'으로 고치거나, `--` 없이 \
         소스 파일을 gridway에 주세요.";
    CRASH_MODULE:
        "The program needs a library that is not installed. Most judges offer only the standard one.",
        "설치되지 않은 라이브러리를 쓰고 있습니다. 대부분의 채점기에서는 표준 라이브러리만 쓸 수 \
         있습니다.";
    CRASH_STACK:
        "The calls went too deep. If the input is small, the recursion never ends: mark a cell before you \
         go on from it.",
        "재귀가 너무 깊어졌습니다. 입력이 작다면 재귀가 끝나지 않는 것입니다. 다음 칸으로 가기 전에 방문 \
         표시를 하세요.";
    CRASH_MEMORY_ACCESS:
        "The program touched memory that is not its own, most often by an index outside an array. To see \
         the line, compile with `-g -fsanitize=address,undefined` and run it on the input above.",
        "잘못된 메모리에 접근했습니다. 대개 인덱스가 배열의 범위를 벗어난 경우입니다. `-g \
         -fsanitize=address,undefined`로 컴파일해 위의 입력으로 실행하면 어느 줄인지 알 수 있습니다.";

    // What further runs showed
    SEEN_ALWAYS: "It failed on all {tried} small grids that were tried.",
        "시도한 작은 격자 {tried}개에서 모두 실패했습니다.";
    SEEN_SOMETIMES: "It failed on {failed} of {tried} small grids.",
        "작은 격자 {tried}개 중 {failed}개에서 실패했습니다.";
    SEEN_RARELY: "It was right on {tried} other small grids.", "다른 작은 격자 {tried}개에서는 맞았습니다.";
    SEEN_ONLY: "It fails only {when}.", "{when}에서만 실패합니다.";
    ON_ONE_CELL: "on a grid of one cell", "칸이 하나뿐인 격자";
    ON_ONE_ROW: "with one row", "행이 하나뿐인 격자";
    ON_ONE_COLUMN: "with one column", "열이 하나뿐인 격자";
    ON_ONE_LINE: "with one row or one column", "행이나 열이 하나뿐인 격자";
    ON_TALL: "on grids that are not square, with more rows than columns", "행이 열보다 많은 직사각형 격자";
    ON_WIDE: "on grids that are not square, with more columns than rows", "열이 행보다 많은 직사각형 격자";
    ON_OBLONG: "on grids that are not square", "정사각형이 아닌 격자";
    ON_LOOPS: "on grids with a loop", "사이클이 있는 격자";
    ON_ZERO: "where the answer is 0", "답이 0인 격자";
    ON_SEVERAL: "with several grids in one input", "격자가 여러 개인 입력";
    ON_LARGE: "on large grids", "큰 격자";
    ON_LONG_PATHS:
        "on long paths: as many cells with short paths are fine. Look for a step that goes over the whole \
         path again, such as searching a list",
        "경로가 긴 격자(칸 수가 같아도 경로가 짧으면 괜찮습니다. 리스트 검색처럼 경로 전체를 다시 훑는 \
         부분을 찾아보세요)";
    SEEN_TOO_LOW: "When its answer is wrong, it is always too low.", "틀릴 때는 항상 정답보다 작습니다.";
    SEEN_TOO_HIGH: "When its answer is wrong, it is always too high.", "틀릴 때는 항상 정답보다 큽니다.";
    SEEN_SAME: "When it is wrong, it always prints {output}.", "틀릴 때의 출력은 항상 {output}입니다.";
    SEEN_SILENT: "When it is wrong, it prints nothing.", "틀릴 때는 아무것도 출력하지 않습니다.";
    SEEN_NO_GOAL:
        "A search does that when it never gets to the goal: check the test for the last row and column, \
         and that cells are pushed.",
        "탐색이 도착점에 닿지 못할 때 생기는 일입니다. 마지막 행과 열의 범위 검사, 그리고 칸을 큐에 넣는 \
         부분을 확인하세요.";
    SEEN_BLIND:
        "Its answers do not depend on the cells. That happens when a character such as '1' is compared \
         with the number 1.",
        "칸의 내용과 상관없이 같은 답을 냅니다. 문자 '1'을 숫자 1과 비교할 때 생기는 일입니다.";
    SEEN_OTHERS_COUNTED: "It prints the number of cells that do not escape.",
        "탈출 불가인 칸의 수를 출력하고 있습니다.";
    SEEN_ORDER: "It prints the column before the row.", "열을 행보다 먼저 출력하고 있습니다.";
    SEEN_IDLE:
        "It hardly uses the processor. Look for a sleep, a wait for a key, or a thread that never ends.",
        "CPU를 거의 쓰지 않습니다. sleep, 키 입력 대기, 끝나지 않는 스레드가 있는지 찾아보세요.";
    SEEN_FREOPEN:
        "The source calls `freopen`, so it reads a file and not the judge's input. Remove that line, or \
         put it within `#ifndef ONLINE_JUDGE`.",
        "소스가 `freopen`을 호출하므로 채점 입력이 아니라 파일을 읽습니다. 그 줄을 지우거나 `#ifndef \
         ONLINE_JUDGE` 안에 넣으세요.";
}
