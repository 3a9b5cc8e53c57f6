// Compare's page: the game's first frame, in the console's colours, beside Blender's picture.
import { element } from "./card.js";
import { started } from "./main.js";

const MAGIC_SQUARE = [0, 6, 1, 7, 4, 2, 5, 3, 3, 5, 2, 4, 7, 1, 6, 0];

/** The console dithers each channel down to five bits. */
function inConsoleColors(source) {
  const { width, height } = source;
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  const context = canvas.getContext("2d");
  context.drawImage(source, 0, 0);
  const image = context.getImageData(0, 0, width, height);
  image.data.forEach((level, i) => {
    const [x, y] = [(i >> 2) % width, Math.floor((i >> 2) / width)];
    const five = Math.min((level >> 3) + ((level & 7) > MAGIC_SQUARE[4 * (y % 4) + (x % 4)]), 31);
    image.data[i] = (five << 3) | (five >> 2);
  });
  context.putImageData(image, 0, 0);
  return canvas;
}

function captioned(picture, title, remark) {
  const [figure, caption, heading] = ["figure", "figcaption", "h2"].map((name) =>
    document.createElement(name),
  );
  heading.textContent = title;
  caption.append(heading, remark);
  figure.append(picture, caption);
  return figure;
}

started.then((player) => {
  if (!player) return;
  const { render, remark } = JSON.parse(element("game").textContent).comparison;
  const blenders = Object.assign(new Image(), { src: `data:image/png;base64,${render}`, alt: "" });
  document.body.id = "comparison";
  document.body.append(
    captioned(blenders, "Blender", remark),
    captioned(inConsoleColors(element("picture")), "Nintendo 64", "320 × 240, in 16-bit colour"),
  );
});
