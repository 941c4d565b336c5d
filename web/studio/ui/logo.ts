// Kabe's name in bricks, as the launcher draws it.
import { h } from "./dom";

const ROWS = [
  "#  #  ##  ###  ####",
  "# #  #  # #  # #   ",
  "##   #### ###  ### ",
  "# #  #  # #  # #   ",
  "#  # #  # ###  ####",
];
const SHADES = ["#ffec27", "#ffa300", "#ff6e24", "#ff004d", "#be1250"];
const [BRICK_WIDTH, BRICK_HEIGHT] = [9, 7];

export function logo(): HTMLCanvasElement {
  const size = { width: 19 * BRICK_WIDTH - 1, height: 5 * BRICK_HEIGHT - 1 };
  const canvas = h("canvas.logo", { ...size, role: "img", "aria-label": "Kabe" });
  const context = canvas.getContext("2d");
  for (const [y, row] of ROWS.entries())
    for (let x = 0; context && x < row.length; x++) {
      context.fillStyle = row[x] === "#" ? (SHADES[y] ?? "") : "transparent";
      context.fillRect(x * BRICK_WIDTH, y * BRICK_HEIGHT, BRICK_WIDTH - 1, BRICK_HEIGHT - 1);
    }
  return canvas;
}
