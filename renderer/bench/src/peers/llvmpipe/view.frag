// The least that draws our picture, in each of the ways that `SETUPS` lists.

uniform sampler2D image;
uniform sampler2D shades;
uniform vec3 dark;
uniform float lastLevel;

in vec3 varied;
flat in int lod;

out vec4 color;

void main() {
#ifdef OWN_MIPS
    vec4 texel = texture(image, varied.xy);
#else
    int mip = 3 * (floatBitsToInt(1.0 / gl_FragCoord.w) >> 8) + lod >> 16;
#ifdef CHAIN
    // All levels lie side by side in one image, so the sampler has no level to choose.
    float scale = intBitsToFloat(127 - clamp(mip, 0, int(lastLevel)) << 23);
    vec4 texel = texture(image, (fract(varied.xy) * vec2(0.5, 1.0) + vec2(0.5, 0.0)) * scale);
#else
    vec4 texel = textureLod(image, varied.xy, float(mip));
#endif
#endif

#ifdef SMOOTH
    float level = varied.z;
#else
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    int dither = ((pixel.y & 2) == 0 ? 0x37265140 : 0x26374051) >> 4 * ((pixel.y & 1) * 4 + (pixel.x & 3)) & 7;
    float level = floor(varied.z + float(dither) / 8.0);
#endif

#ifdef TABLE
    bool isHole = texel.r == 0.0;
    color = texture(shades, vec2(texel.r * (255.0 / 256.0) + 0.5 / 256.0, (level + 0.5) / 32.0));
#else
    bool isHole = texel.a == 0.0;
    // Our tables round down. `dark` has had the difference taken off.
    color = vec4(mix(dark, texel.rgb - 0.49 / 255.0, (level + 1.0) / 32.0), 1.0);
#endif
#ifdef CUT_OUT
    if (isHole) discard;
#endif
}
