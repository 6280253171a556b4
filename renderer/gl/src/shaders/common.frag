// What the fragment shaders of quads and of triangles both start with.

uniform highp usampler2DArray pages;
uniform highp sampler2D shades;

out vec4 color;

int indexAt(int at) {
    const int MASK = (1 << PAGE_BITS) - 1;
    return int(texelFetch(pages, ivec3(at & MASK, at >> PAGE_BITS & MASK, at >> 2 * PAGE_BITS), 0).r);
}

// The 4x4 dither, two rows to a word and a hexadecimal digit to a pixel.
int dither(ivec2 pixel) {
    return ((pixel.y & 2) == 0 ? 0x37265140 : 0x26374051) >> 4 * ((pixel.y & 1) * 4 + (pixel.x & 3)) & 7;
}

// In integers, so that all the driver has to round is what remains of the pixel behind. `style` has the opacity in its
// second byte and the blend in its third.
vec4 premultiplied(vec4 shade, int style) {
    const int ADD = 1, DARKEN = 2;
    int blend = style >> 16 & 3;
    ivec4 source = ivec4(shade * 255.0 + 0.5);
    int alpha = (source.a * (style >> 8 & 255) + 127) / 255;
    ivec3 scaled = ((blend == DARKEN ? 255 - source.rgb : source.rgb) * alpha + 127) / 255;
    return vec4(scaled, blend == ADD || blend == DARKEN ? 0 : alpha) / 255.0;
}
