// Stretches a frame over part of the target. Each pixel of the target gets the frame's mean colour over its own area,
// so the frame's pixels stay sharp, and yet keep equal widths as they scroll, at any scale.

uniform highp sampler2D frame;
uniform vec4 area; // Left, top, width and height, in the target's pixels.
uniform float windowHeight; // 0 when the target is a texture like the frame.

out vec4 color;

void main() {
    vec2 pixel = gl_FragCoord.xy;
    // A window's rows count from the bottom.
    if (windowHeight > 0.0) pixel.y = windowHeight - pixel.y;
    pixel -= area.xy;
    if (any(lessThan(pixel, vec2(0.0))) || any(greaterThan(pixel, area.zw))) {
        color = vec4(0.0, 0.0, 0.0, 1.0);
        return;
    }
    vec2 size = vec2(textureSize(frame, 0)), scale = area.zw / size;
    vec2 place = pixel / scale, seam = floor(place + 0.5);
    // Linear filtering does the mixing, within half a pixel of a seam between two of the frame's.
    vec2 share = clamp((place - seam) * max(scale, 1.0), -0.5, 0.5);
    vec3 mean = textureLod(frame, (seam + share) / size, 0.0).rgb;
    // Textures hold the CPU's byte order, blue first.
    color = vec4(windowHeight > 0.0 ? mean.bgr : mean, 1.0);
}
