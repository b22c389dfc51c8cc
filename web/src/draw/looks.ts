// How each mark of the engine looks. Marks that meet differ in shape, and in lightness where a cell is too small
// for a shape.

import { contextOf, element } from "../page/dom";
import type { Theme } from "../page/theme";

type Shape = "plain" | "stripes" | "disc" | "corner" | "diamond" | "cross";
type Colours = [paper: string, ink: string];

/** In the order of `markNames()`. */
const LOOKS: ({ shape: Shape; hasArrow: boolean } & Record<Theme, Colours>)[] = [
  { shape: "plain", hasArrow: true, light: ["#dcedfd", "#17549f"], dark: ["#16283f", "#8fc2ff"] },
  { shape: "stripes", hasArrow: true, light: ["#f9c45a", "#4d2e00"], dark: ["#7a5410", "#ffe9b8"] },
  { shape: "disc", hasArrow: true, light: ["#b92d12", "#ffffff"], dark: ["#ff9273", "#2b0900"] },
  { shape: "corner", hasArrow: true, light: ["#84d9ab", "#06421f"], dark: ["#1b6b47", "#d3fbe4"] },
  { shape: "diamond", hasArrow: true, light: ["#7a1fa8", "#ffffff"], dark: ["#e3a9ff", "#2a0040"] },
  { shape: "plain", hasArrow: false, light: ["#edf1f6", ""], dark: ["#1b222d", ""] },
  { shape: "plain", hasArrow: false, light: ["#2f3a4d", ""], dark: ["#7d8aa0", ""] },
  { shape: "cross", hasArrow: false, light: ["#ffb020", "#5c2b00"], dark: ["#ffc94d", "#5c2b00"] },
];

export const MARKS = { arrows: [0, 1, 2], repair: [0, 3, 4], walls: [5, 6, 7] };

export const INKS: Record<Theme, Record<"route" | "start" | "goal" | "halo" | "cursor", string>> = {
  light: { route: "#0b5fd6", start: "#00774f", goal: "#b3165c", halo: "#ffffff", cursor: "#c800c8" },
  dark: { route: "#6cb2ff", start: "#54e0a6", goal: "#ff8fbf", halo: "#0e1116", cursor: "#ff6bff" },
};

/** In pixels: a smaller cell is one colour. */
const LEAST_DETAILED_SIDE = 9;

/** A picture of one cell. `code` turns its arrow, by quarters from the right. */
export function drawCell(mark: number, code: number, side: number, theme: Theme): HTMLCanvasElement {
  const canvas = element("canvas");
  canvas.width = canvas.height = side;
  const pen = contextOf(canvas);
  const {
    shape,
    hasArrow,
    [theme]: [paper, ink],
  } = LOOKS[mark];
  pen.fillStyle = paper;
  if (side < LEAST_DETAILED_SIDE) {
    pen.fillRect(0, 0, side, side);
    return canvas;
  }

  // From here on the cell runs from -50 to 50.
  pen.setTransform(side / 100, 0, 0, side / 100, side / 2, side / 2);
  if (shape === "diamond") pen.fill(new Path2D("M0 -52 52 0 0 52 -52 0Z"));
  else {
    pen.roundRect(-47, -47, 94, 94, shape === "disc" ? 47 : 12);
    pen.fill();
    pen.clip();
  }
  pen.strokeStyle = ink;
  pen.lineCap = pen.lineJoin = "round";
  const stroke = (path: string, width: number, opacity = 1) => {
    pen.lineWidth = width;
    pen.globalAlpha = opacity;
    pen.stroke(new Path2D(path));
  };
  if (shape === "stripes")
    stroke("M-50 -17 -17 -50M-50 17 17 -50M-50 50 50 -50M-17 50 50 -17M17 50 50 17", 7, 0.16);
  if (shape === "corner") stroke("M24 -32H40M32 -40V-24", 5);
  if (shape === "cross") stroke("M-34 -34 34 34M-34 34 34 -34", 10);
  pen.rotate((code * Math.PI) / 2);
  if (hasArrow) stroke("M-23 0H23M6 -17 23 0 6 17", 8);
  return canvas;
}
