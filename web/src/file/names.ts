// The library names its results and the colours of its pictures in English alone. This is their Korean.

import type { Phrase } from "../engine/module";

const KOREAN_NAMES: Record<string, string> = {
  land: "땅",
  heights: "고도",
  lake: "호수",
  escapes: "탈출",
  stops: "멈춤",
  basins: "유역",
  trapped: "탈출 불가",
  open: "빈 칸",
  cost: "비용",
  unreached: "닿지 않음",
  wall: "벽",
  solid: "부술 수 없는 칸",
  void: "값 없음",
  river: "강",
  route: "경로",
  loop: "사이클",
  "broken wall": "부순 벽",
  start: "출발점",
  goal: "도착점",
  picture: "그림",
  costs: "비용",
  fates: "칸별 결과",
  accumulation: "흐름 누적",
  filled: "웅덩이를 메운 고도",
  arrows: "흐름 방향",
};

/** A name, which numbers may follow, in both languages. */
export function named(name: string): Phrase {
  return {
    en: name,
    ko: name.replace(/^[a-z ]*[a-z]/, (words) => KOREAN_NAMES[words] ?? words).replace(" to ", " ~ "),
  };
}
