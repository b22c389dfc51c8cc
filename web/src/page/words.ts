// The names of the site's own controls. Answers, verdicts and hints come from the engine.
// The Korean is model-written, and no particle that varies follows a value directly.

import type { Phrase } from "../engine/module";

export const WORDS = {
  // The page
  title: { en: "gridway: draw a grid, and see it solved", ko: "gridway: 격자를 그리면 바로 풀립니다" },
  tagline: {
    en: "Draw a grid, watch it solved, and find the mistake in your solution.",
    ko: "격자를 그리고, 풀이 과정을 보고, 내 코드의 반례를 찾아보세요.",
  },
  privacy: {
    en: "Everything runs in this browser. Your grids, code and files are sent nowhere.",
    ko: "모든 계산은 이 브라우저에서 합니다. 격자, 코드, 파일을 어디에도 보내지 않습니다.",
  },
  otherLanguage: { en: "한국어", ko: "English" },
  darkTheme: { en: "Dark theme", ko: "어두운 테마" },
  parts: { en: "Parts of the site", ko: "메뉴" },
  draw: { en: "Draw", ko: "그리기" },
  watch: { en: "Watch", ko: "과정 보기" },
  test: { en: "Test", ko: "반례 찾기" },
  file: { en: "Open a file", ko: "파일 열기" },
  key: { en: "Key", ko: "범례" },
  cannotStart: {
    en: "The engine could not start. Reload the page, or use a browser from 2024 or later.",
    ko: "엔진을 시작하지 못했습니다. 페이지를 새로 고치거나 2024년 이후의 브라우저를 쓰세요.",
  },
  inFile: { en: "{name}: {cause}", ko: "{name}: {cause}" },
  unexpected: { en: "Something went wrong: {cause}", ko: "문제가 생겼습니다: {cause}" },

  // Draw
  question: { en: "Question", ko: "문제 종류" },
  breach: { en: "Breach", ko: "벽 부수기" },
  escape: { en: "Escape", ko: "탈출" },
  breachAsks: {
    en: "What is the fewest walls to break from S to G?",
    ko: "S에서 G까지 벽을 최소 몇 개 부숴야 할까?",
  },
  escapeAsks: {
    en: "Which arrows lead out, and which circle for ever?",
    ko: "어느 칸이 밖으로 나가고, 어느 칸이 맴돌까?",
  },
  board: { en: "The grid", ko: "격자" },
  howToDrawWalls: {
    en: "Drag to build or clear walls. Drag S and G to move them.",
    ko: "끌어서 벽을 세우거나 지웁니다. S와 G도 끌어서 옮길 수 있습니다.",
  },
  howToDrawArrows: {
    en: "Drag, and the arrows follow. Tap an arrow to turn it.",
    ko: "끄는 방향으로 화살표가 놓입니다. 화살표를 누르면 돌아갑니다.",
  },
  wallKeys: {
    en: "Keys: arrows move, and with Shift they paint. Space changes a cell. S and G place the start and the goal.",
    ko: "방향키로 이동하고, Shift와 함께 누르면 칠합니다. 스페이스는 칸을 바꾸고, S와 G는 출발점과 도착점을 놓습니다.",
  },
  arrowKeys: {
    en: "Keys: arrows move, and with Shift they paint. Space turns an arrow.",
    ko: "방향키로 이동하고, Shift와 함께 누르면 칠합니다. 스페이스는 화살표를 돌립니다.",
  },
  cursor: { en: "Row {row}, column {col}: {what}", ko: "{row}행 {col}열: {what}" },
  both: { en: "{first}, {second}", ko: "{first}, {second}" },
  right: { en: "right", ko: "오른쪽" },
  down: { en: "down", ko: "아래쪽" },
  left: { en: "left", ko: "왼쪽" },
  up: { en: "up", ko: "위쪽" },
  start: { en: "start", ko: "출발점" },
  goal: { en: "goal", ko: "도착점" },
  route: { en: "route", ko: "경로" },
  watchThis: { en: "Watch it solved", ko: "풀이 과정 보기" },
  repair: { en: "Repair", ko: "고치기" },
  keepRepair: { en: "Keep these turns", ko: "이대로 적용" },
  fillWith: { en: "Fill with", ko: "채우기" },
  maze: { en: "Maze", ko: "미로" },
  caves: { en: "Caves", ko: "동굴" },
  snake: { en: "Snake", ko: "뱀" },
  noise: { en: "Noise", ko: "무작위" },
  blank: { en: "Clear", ko: "지우기" },
  rows: { en: "Rows", ko: "행" },
  cols: { en: "Columns", ko: "열" },
  undo: { en: "Undo", ko: "되돌리기" },
  redo: { en: "Redo", ko: "다시 하기" },
  copyLink: { en: "Copy link", ko: "링크 복사" },
  linkCopied: { en: "The link is copied. It holds this grid.", ko: "이 격자가 담긴 링크를 복사했습니다." },
  copyAddress: {
    en: "The address of this page holds the grid: copy it from the address bar.",
    ko: "이 페이지의 주소에 격자가 담겨 있습니다. 주소 창에서 복사하세요.",
  },
  judgesInput: { en: "Judge's input", ko: "입력 붙여넣기·복사" },
  format: { en: "In the format of", ko: "입력 형식" },
  copyOrPaste: {
    en: "Copy this grid, or paste another in its place",
    ko: "이 격자를 복사하거나, 다른 입력을 붙여 넣으세요",
  },
  useInput: { en: "Draw this input", ko: "이 입력 그리기" },
  copy: { en: "Copy", ko: "복사" },
  close: { en: "Close", ko: "닫기" },
  copied: { en: "Copied.", ko: "복사했습니다." },
  copySelection: {
    en: "The text is selected: copy it as usual.",
    ko: "글을 선택해 두었습니다. 직접 복사하세요.",
  },

  // Watch
  algorithm: { en: "Algorithm", ko: "알고리즘" },
  beside: { en: "Side by side with", ko: "나란히 비교" },
  nothing: { en: "Nothing", ko: "비교 안 함" },
  lesson: { en: "{name}: {title}", ko: "{name}: {title}" },
  player: { en: "The player", ko: "풀이 과정" },
  savePage: { en: "Save as a page", ko: "페이지로 저장" },
  crop: { en: "Cut the grid down to {rows} × {cols}", ko: "격자를 {rows} × {cols} 크기로 자르기" },
  watchedInput: {
    en: "A right solution of {problem}, on your failing input.",
    ko: "{problem}의 반례를 올바르게 푸는 과정입니다.",
  },
  watchDrawing: { en: "Back to my grid", ko: "내 격자로 돌아가기" },

  // Test
  problem: { en: "Problem", ko: "문제" },
  language: { en: "Language", ko: "언어" },
  solution: { en: "Your solution", ko: "내 코드" },
  sampleInput: { en: "A sample input:", ko: "예제 입력:" },
  pasteProgram: {
    en: "Paste the program as you would submit it.",
    ko: "제출할 코드를 그대로 붙여 넣으세요.",
  },
  pasteMethod: {
    en: "Paste your {method} as you would submit it.",
    ko: "제출할 {method} 코드를 그대로 붙여 넣으세요.",
  },
  run: { en: "Test it", ko: "테스트하기" },
  stop: { en: "Stop", ko: "중단" },
  stopped: { en: "Stopped.", ko: "중단했습니다." },
  tryExample: { en: "Try an example with a mistake", ko: "실수가 있는 예제 써 보기" },
  aboutTest: {
    en: "The judge says “wrong answer”, and not why. This runs your solution on hundreds of inputs, cuts a failing one down until you can follow it by hand, and names the mistake.",
    ko: "채점기는 “틀렸습니다”라고만 합니다. 여기서는 코드를 수백 개의 입력으로 실행해 반례를 찾고, 손으로 따라갈 수 있을 만큼 줄인 뒤, 어떤 실수인지 알려 줍니다.",
  },
  progress: { en: "Testing", ko: "테스트 중" },
  loadingPython: {
    en: "Loading Python (13 MB, only the first time)...",
    ko: "Python을 불러오는 중(처음 한 번, 13 MB)...",
  },
  runs: { en: "Runs so far: {runs}", ko: "지금까지 {runs}번 실행" },
  cannotLoad: {
    en: "A part of this site could not be loaded. Check the connection, and reload the page.",
    ko: "사이트의 일부를 불러오지 못했습니다. 연결을 확인하고 페이지를 새로 고치세요.",
  },
  notKept: {
    en: "This browser does not let the page keep your code, so a reload will lose it.",
    ko: "이 브라우저에서는 코드를 저장할 수 없어서, 새로 고치면 사라집니다.",
  },
  otherLanguages: {
    en: "A browser cannot run {language}. Save your solution as {file}, install gridway, and run:",
    ko: "{language} 코드는 브라우저에서 실행할 수 없습니다. {file} 파일로 저장하고 gridway를 설치한 뒤 실행하세요:",
  },
  sameByCommand: {
    en: "The same test, with gridway installed and your solution in {file}:",
    ko: "gridway를 설치했다면, {file} 파일로 같은 테스트를 할 수 있습니다:",
  },
  watchFailing: { en: "Watch this input solved", ko: "이 반례의 풀이 과정 보기" },
  saveInput: { en: "Save the input", ko: "입력 저장" },

  // Open a file
  chooseFile: { en: "Choose a file", ko: "파일 고르기" },
  dropFile: {
    en: "Or drop one here: a maze image, a game map, an elevation GeoTIFF, flow directions, .npy, CSV or text.",
    ko: "여기에 끌어다 놓아도 됩니다. 미로 그림, 게임 맵, 고도 GeoTIFF, 흐름 방향, .npy, CSV, 텍스트를 읽습니다.",
  },
  orSample: { en: "Or try", ko: "예제" },
  sampleHeights: { en: "An elevation model", ko: "고도 모델" },
  sampleImage: { en: "A floor plan", ko: "평면도" },
  sampleLevel: { en: "A game level", ko: "게임 맵" },
  opening: { en: "Opening {name}...", ko: "{name} 여는 중..." },
  saving: { en: "Writing {name}...", ko: "{name} 쓰는 중..." },
  fileSize: { en: "{name}: {rows} × {cols} cells", ko: "{name}: {rows} × {cols}칸" },
  fileTime: { en: "Read and solved in {reading} ms.", ko: "읽고 푸는 데 {reading} ms 걸렸습니다." },
  fileTimes: {
    en: "Read in {reading} ms, and solved in {solving} ms.",
    ko: "읽는 데 {reading} ms, 푸는 데 {solving} ms 걸렸습니다.",
  },
  viewer: {
    en: "The picture. Arrow keys pan, and + and - zoom.",
    ko: "그림. 방향키로 움직이고 +와 -로 확대, 축소합니다.",
  },
  zoomIn: { en: "Zoom in", ko: "확대" },
  zoomOut: { en: "Zoom out", ko: "축소" },
  fit: { en: "Whole grid", ko: "전체 보기" },
  readAs: { en: "Read as", ko: "읽는 방식" },
  kindWalls: { en: "Walls to break", ko: "부술 수 있는 벽" },
  kindCosts: { en: "Ground with costs", ko: "비용이 있는 지형" },
  kindArrows: { en: "Arrows, or flow directions", ko: "화살표, 흐름 방향" },
  kindHeights: { en: "Heights", ko: "고도" },
  startCell: { en: "Start (row, column)", ko: "출발점 (행, 열)" },
  goalCell: { en: "Goal (row, column)", ko: "도착점 (행, 열)" },
  pick: { en: "Pick", ko: "찍기" },
  pickStart: { en: "Pick the start on the picture", ko: "그림에서 출발점 찍기" },
  pickGoal: { en: "Pick the goal on the picture", ko: "그림에서 도착점 찍기" },
  diagonal: { en: "Diagonal moves", ko: "대각선 이동" },
  howToRead: { en: "What the values mean", ko: "값의 의미" },
  encoding: { en: "Codes of directions (--encoding)", ko: "방향 코드 (--encoding)" },
  usualEncoding: { en: "The usual: esri", ko: "기본값: esri" },
  nodata: { en: "No data (--nodata)", ko: "값 없음 (--nodata)" },
  cost: { en: "Costs, as values or wall=10 (--cost)", ko: "비용, 예: values, wall=10 (--cost)" },
  wallValues: { en: "Walls (--wall)", ko: "벽 (--wall)" },
  openValues: { en: "Open cells (--open)", ko: "빈 칸 (--open)" },
  solidValues: { en: "Unbreakable (--solid)", ko: "부술 수 없는 칸 (--solid)" },
  layer: { en: "Tiled's layer (--layer)", ko: "Tiled 레이어 (--layer)" },
  wallProperty: { en: "Tiled's property (--wall-property)", ko: "Tiled 속성 (--wall-property)" },
  result: { en: "Result", ko: "결과" },
  save: { en: "Save", ko: "저장" },
} satisfies Record<string, Phrase>;

export type Word = keyof typeof WORDS;
