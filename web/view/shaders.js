/** @file The GLSL of the map, as pairs of a vertex and a fragment shader. */
import { KIND_BICYCLE, KIND_FIRST_ASSET, KIND_VEHICLE, RADIUS_METRES } from "../protocol.js";
import { AIR, AIR_DECADES, ASSET_COLOURS, channels, KINDS, LINES } from "./palette.js";

/** @param {string[]} colours */
const table = (colours) => `vec3[](${colours.map((colour) => `vec3(${channels(colour)})`)})`;

const HEAD = `#version 300 es
precision highp float;
`;

const VERTEX_HEAD = `${HEAD}
uniform vec3 eye, forward, right, up;
uniform vec2 viewport;
uniform float focal, lift, near;

vec4 project(vec3 place) {
  vec3 offset = vec3(place.xy, place.z * lift) - eye;
  float depth = dot(offset, forward);
  return vec4(vec2(dot(offset, right), dot(offset, up)) * 2.0 * focal / viewport, depth - 2.0 * near, depth);
}

float metresPerPixel(vec3 place) { return max(project(place).w, near) / focal; }

vec2 quadCorner() { return vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0 - 1.0; }
`;

export const SOLID = [
  `${VERTEX_HEAD}
layout(location = 0) in vec3 place;
layout(location = 1) in vec3 colour;
out vec3 tint;
void main() { tint = colour; gl_Position = project(place); }`,
  `${HEAD}
in vec3 tint;
out vec4 pixel;
void main() { pixel = vec4(tint, 1); }`,
];

export const POLLUTION = [
  `${VERTEX_HEAD}
layout(location = 0) in vec3 place;
uniform vec4 box;
out vec2 spot;
void main() { spot = (place.xy - box.xy) / (box.zw - box.xy); gl_Position = project(place); }`,
  `${HEAD}
uniform sampler2D cells;
uniform float top;
in vec2 spot;
out vec4 pixel;
const vec3 ramp[] = ${table(AIR)};
void main() {
  float value = max(texture(cells, spot).r, 1e-6);
  float level = clamp(1.0 + log2(value / top) / log2(1e${AIR_DECADES}), 0.0, 1.0) * ${AIR.length - 1}.0;
  vec3 colour = ramp[0];
  ${AIR.slice(1)
    .map(
      (_, stop) => `colour = mix(colour, ramp[${stop + 1}], clamp(level - ${stop}.0, 0.0, 1.0));`,
    )
    .join("")}
  pixel = vec4(colour, 1) * 0.82 * smoothstep(0.0, 1.6, level);
}`,
];

/** A line with round ends, never thinner than a pixel. */
export const CAPSULES = [
  `${VERTEX_HEAD}
layout(location = 0) in vec4 ends;
layout(location = 1) in vec2 style;
out vec2 spot;
flat out vec3 shape, tint;
const vec3 colours[] = ${table(LINES)};
void main() {
  vec2 middle = (ends.xy + ends.zw) / 2.0;
  float half_length = distance(ends.xy, middle), pixel = metresPerPixel(vec3(middle, 0));
  vec2 way = half_length > 0.0 ? (ends.zw - middle) / half_length : vec2(1, 0);
  float radius = max(style.x / 2.0, 0.6 * pixel);
  spot = quadCorner() * (vec2(half_length, 0) + radius + pixel);
  shape = vec3(half_length, radius, pixel);
  tint = colours[int(style.y)];
  gl_Position = project(vec3(middle + way * spot.x + vec2(-way.y, way.x) * spot.y, 0));
}`,
  `${HEAD}
in vec2 spot;
flat in vec3 shape, tint;
out vec4 pixel;
void main() {
  float gap = length(vec2(max(abs(spot.x) - shape.x, 0.0), spot.y)) - shape.y;
  pixel = vec4(tint, 1) * clamp(0.5 - gap / shape.z, 0.0, 1.0);
}`,
];

/** A disc with a dark rim that, once it is large enough, shows which way it faces. A vehicle is an oblong. */
export const DISCS = [
  `${VERTEX_HEAD}
layout(location = 0) in vec3 place;
layout(location = 1) in vec2 facing;
layout(location = 2) in vec2 style;
uniform float smallest;
flat out vec3 tint, shape;
flat out float half_width, squash;
const vec3 colours[] = ${table(KINDS)};
void main() {
  int kind = int(style.x);
  float metres = style.y * ${RADIUS_METRES};
  float radius = clamp(metres / metresPerPixel(place), smallest, 120.0);
  vec3 way = vec3(facing, 0);
  tint = colours[kind < ${KIND_FIRST_ASSET} ? kind : ${KIND_FIRST_ASSET} + (kind - ${KIND_FIRST_ASSET}) % ${ASSET_COLOURS}];
  float width = kind == ${KIND_BICYCLE} ? 0.6 : metres < 3.0 ? 1.8 : 2.5;
  bool is_vehicle = kind == ${KIND_VEHICLE} || kind == ${KIND_BICYCLE};
  half_width = is_vehicle ? max(0.5 * radius * width / metres, 0.55 * smallest) : radius;
  /* An oblong lies on the ground, and so is foreshortened. A disc faces the eye. */
  squash = is_vehicle && lift > 0.0 ? max(normalize(eye - place).z, 0.4) : 1.0;
  shape = vec3(dot(way, right), -dot(way, up) / (is_vehicle ? length(up.xy) : 1.0), radius);
  /* It takes the depth of a place nearer the eye, so that the ground does not cut it in half. */
  vec4 nearer = project(place + normalize(eye - place) * 5.0 * (radius + 1.0) * metresPerPixel(place));
  gl_Position = project(place);
  gl_Position.z = gl_Position.w * max(nearer.z / max(nearer.w, near), -1.0);
  gl_PointSize = 2.0 * radius + 2.0;
}`,
  `${HEAD}
flat in vec3 tint, shape;
flat in float half_width, squash;
out vec4 pixel;
void main() {
  float radius = shape.z;
  vec2 spot = (gl_PointCoord * 2.0 - 1.0) * (radius + 1.0) / vec2(1, squash);
  vec2 way = length(shape.xy) > 0.0 ? normalize(shape.xy) : vec2(1, 0);
  float corner = half_width < radius ? 0.6 * half_width : radius;
  vec2 beyond = abs(vec2(dot(spot, way), spot.x * way.y - spot.y * way.x)) - vec2(radius, half_width) + corner;
  float gap = length(max(beyond, 0.0)) - corner;
  float cover = clamp(1.0 - gap, 0.0, 1.0);
  /* Or its clear corners would hide what is behind them. */
  if (cover == 0.0) discard;
  float body = clamp(0.3 - gap, 0.0, 1.0);
  float nose = clamp(0.26 * half_width + 0.5 - distance(spot, shape.xy * 0.52 * radius), 0.0, 1.0);
  pixel = vec4(tint * body * (1.0 - 0.85 * nose * smoothstep(4.5, 6.0, radius)), 1) * cover;
}`,
];
