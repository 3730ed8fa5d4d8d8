// Draws over the live picture: the outlines of a deal, the names of its places, and each flag with its arrow.

const WIDTH = 1000;
const TAP_REACH_CARD_WIDTHS = 0.9;

export function drawMarks(svg, sight, marks, { surveying, pointer, corner }) {
  const height = sight.size ? (WIDTH * sight.size[1]) / sight.size[0] : WIDTH;
  const scale = ([x, y]) => [x * WIDTH, y * height];
  const shapes = [];
  if (surveying) shapes.push(area(marks, scale, height), ...sight.outlines.map((corners, n) => outline(corners.map(scale), n + 1)));
  if (surveying) shapes.push(...(marks.dropped ?? []).map(scale).map(([x, y]) => cased("dropped", `M${x - 20} ${y - 20}l40 40m0 -40l-40 40`)));
  if (sight.homography) shapes.push(...marks.flagged.map((place) => flag(place, sight, scale, marks.flagged.length === 1)));
  if (sight.homography && !surveying) shapes.push(...marks.labels.map((each) => label(each, sight, scale, height)));
  for (const [x, y] of [pointer, corner].filter(Boolean).map(scale)) shapes.push(cased("pointer", `M${x - 18} ${y}h36M${x} ${y - 18}v36`));

  const drawing = shapes.join("");
  svg.setAttribute("viewBox", `0 0 ${WIDTH} ${height}`);
  if (svg.drawing !== drawing) svg.innerHTML = svg.drawing = drawing; // numbers and our own words only
}

// The card that lies at a spot in the picture, or failing that the one that belongs there.
export function cardAt([x, y], sight, cards) {
  if (!sight.homography) return null;
  const [width, height] = sight.size;
  const pixels = (a, b) => Math.hypot((a[0] - b[0]) * width, (a[1] - b[1]) * height);
  const reach = (spot) => {
    const centre = project(sight, spot);
    return pixels(centre, [x, y]) / pixels(centre, project(sight, [spot[0] + 1, spot[1]]));
  };
  const candidates = cards.flatMap((card) => [
    // After a swap two cards may claim one place, and the one that is there comes first.
    { card, away: reach(card.place) + (card.lies === "down" ? 0.25 : 0.2) },
    ...(card.lies === "down" || card.lies === "up" ? [{ card, away: reach(card.at) }] : []),
  ]);
  const [nearest] = candidates.sort((a, b) => a.away - b.away);
  return nearest?.away < TAP_REACH_CARD_WIDTHS ? nearest.card : null;
}

function project({ homography: h }, [x, y]) {
  const w = h[6] * x + h[7] * y + h[8];
  return [(h[0] * x + h[1] * y + h[2]) / w, (h[3] * x + h[4] * y + h[5]) / w];
}

const point = ([x, y]) => `${x.toFixed(1)} ${y.toFixed(1)}`;
const polygon = (corners) => `M${corners.map(point).join("L")}z`;
// A dark edge keeps a line visible on any cloth.
const cased = (kind, d) => `<g class="${kind}"><path class="casing" d="${d}"/><path d="${d}"/></g>`;

function outline(corners, number) {
  const [x, y] = [0, 1].map((axis) => corners.reduce((sum, corner) => sum + corner[axis], 0) / corners.length);
  const side = Math.hypot(corners[0][0] - corners[1][0], corners[0][1] - corners[1][1]);
  const size = Math.min(30, side * 0.45).toFixed(0);
  return `${cased("outline", polygon(corners))}<text x="${x.toFixed(0)}" y="${y.toFixed(0)}" font-size="${size}">${number}</text>`;
}

function area(marks, scale, height) {
  const [[left, top], [right, bottom]] = marks.area.map(scale);
  const [x, y] = [(left + right) / 2, (top + bottom) / 2];
  const [at, turn] = { top: [[x, top + 20], 0], bottom: [[x, bottom - 20], 0], left: [[left + 20, y], -90], right: [[right - 20, y], 90] }[marks.first_row];
  return `<path class="outside" d="M0 0H${WIDTH}V${height}H0zM${left} ${top}H${right}V${bottom}H${left}z"/>
    <text class="label" font-size="20" transform="translate(${point(at)}) rotate(${turn})">Row 1</text>`;
}

// A card's width in the drawing, at that spot of the table.
function widthAt([x, y], seen) {
  const [[ax, ay], [bx, by]] = [seen([x - 0.5, y]), seen([x + 0.5, y])];
  return Math.hypot(ax - bx, ay - by);
}

function label({ word, number, at, out }, sight, scale, height) {
  const seen = (spot) => scale(project(sight, spot));
  const size = Math.min(44, Math.max(22, widthAt(at, seen) * 0.42));
  const [x, y] = seen([at[0] + out[0] * 1.05, at[1] + out[1] * (sight.card_height / 2 + 0.35)]);
  const within = (value, margin, most) => Math.min(most - margin, Math.max(margin, value)).toFixed(0);
  return `<text class="place" x="${within(x, size * 1.2, WIDTH)}" y="${within(y, size / 2, height)}" font-size="${size.toFixed(0)}"><tspan class="word">${word}</tspan> ${number}</text>`;
}

function flag(place, sight, scale, labelled) {
  const seen = (spot) => scale(project(sight, spot));
  const card = ([x, y]) => [[-1, -1], [1, -1], [1, 1], [-1, 1]].map(([i, j]) => seen([x + i * 0.56, y + j * (sight.card_height / 2 + 0.06)]));
  if (!place.lies_at) return cased("flagged", polygon(card(place.at)));
  const [from, to] = [seen(place.lies_at), seen(place.at)];
  // The words go inside the empty place, in the half that the arrow leaves free, so that they mark no other card.
  const width = widthAt(place.at, seen);
  const [x, y] = [to[0], to[1] + (from[1] > to[1] + width / 2 ? -1 : 1) * width * sight.card_height * 0.27];
  const line = (text, dy) => `<tspan x="${x.toFixed(0)}" y="${(y + dy * width).toFixed(0)}">${text}</tspan>`;
  return (
    cased("flagged", polygon(card(place.lies_at))) +
    cased("home", polygon(card(place.at))) +
    cased("arrow", arrow(from, to)) +
    (labelled ? `<text class="belongs" font-size="${(width * 0.22).toFixed(0)}">${line("Belongs", -0.11)} ${line("here", 0.12)}</text>` : "")
  );
}

// It bows to its own left, so that the two arrows of a swap do not lie on one another.
function arrow(from, to) {
  const [dx, dy] = [to[0] - from[0], to[1] - from[1]];
  const bow = [from[0] + dx / 2 + dy / 5, from[1] + dy / 2 - dx / 5];
  const heading = Math.atan2(to[1] - bow[1], to[0] - bow[0]);
  const barb = (turn) => point([to[0] - 24 * Math.cos(heading + turn), to[1] - 24 * Math.sin(heading + turn)]);
  return `M${point(from)}Q${point(bow)} ${point(to)}M${barb(0.55)}L${point(to)}L${barb(-0.55)}`;
}
