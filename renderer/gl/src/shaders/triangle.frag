// Gives each pixel of a triangle the colour and depth that the reference rasterizer would. It follows `Face` in the
// commands crate. BLENDED is for triangles that are not solid.

flat in vec4 depthAndLeft;
flat in vec4 qAndTop;
flat in vec4 uAndMost;
flat in vec4 vAndMost;
flat in vec3 light;
flat in ivec4 image;
flat in ivec4 looks;
flat in ivec2 table;

const int CUT_OUT = 16, DITHER = 32;

float value(vec3 plane, vec2 offset) {
    return (plane.x + plane.y * offset.x) + plane.z * offset.y;
}

int inPerspective(vec4 planeAndMost, vec2 offset, float w) {
    return int(clamp(value(planeAndMost.xyz, offset) * w, 0.0, planeAndMost.w));
}

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    vec2 offset = vec2(pixel) - vec2(depthAndLeft.w, qAndTop.w);
    float depth = value(depthAndLeft.xyz, offset), w = 1.0 / max(value(qAndTop.xyz, offset), 1e-12);

    int mip = clamp(3 * (floatBitsToInt(w) >> 8) + looks.z >> 16, 0, image.w);
    int u = inPerspective(uAndMost, offset, w) & looks.x, v = inPerspective(vAndMost, offset, w) & looks.y;
    int index = indexAt(image.x + (v >> mip) * image.y + (u + image.z >> mip));
    if (depth < 0.0 || index == 0 && (looks.w & CUT_OUT) != 0) discard;

    int level = inPerspective(vec4(light, 248.0), offset, w) + ((looks.w & DITHER) != 0 ? dither(pixel) : 4) >> 3;
    color = texelFetch(shades, table + ivec2(index, level), 0);
#ifdef BLENDED
    color = premultiplied(color, looks.w);
#else
    color.a = 1.0;
#endif
    // A power of two loses no bits, and keeps depths that were biased past 1 from being clamped into a tie.
    gl_FragDepth = depth / 256.0;
}
