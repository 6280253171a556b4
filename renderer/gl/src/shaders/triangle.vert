// One corner of a triangle of a view. See `Record` in view.rs.

uniform highp isampler2D records;
uniform vec2 screen;

// Each plane, with one more number beside it.
flat out vec4 depthAndLeft;
flat out vec4 qAndTop;
flat out vec4 uAndMost;
flat out vec4 vAndMost;
flat out vec3 light;
flat out ivec4 image; // Address, width, the column of level 0, and the last level.
flat out ivec4 looks; // The bits of u and of v that are kept, lod, and style.
flat out ivec2 table;

ivec4 field(int number) {
    int at = gl_VertexID / 3 * 9 + number;
    return texelFetch(records, ivec2(at & (1 << PAGE_BITS) - 1, at >> PAGE_BITS), 0);
}

void main() {
    ivec4 firstTwo = field(0), third = field(1);
    int corner = gl_VertexID % 3;
    vec2 sixteenths = vec2(corner == 0 ? firstTwo.xy : corner == 1 ? firstTwo.zw : third.xy);
    // The driver only finds the pixels. Depth and perspective are left to the fragment shader.
    gl_Position = vec4(sixteenths / (8.0 * screen) - 1.0, 0.0, 1.0);

    table = ivec2(third.z / TABLES_DOWN * 256, third.z % TABLES_DOWN * 32);
    depthAndLeft = intBitsToFloat(field(2));
    qAndTop = intBitsToFloat(field(3));
    uAndMost = intBitsToFloat(field(4));
    vAndMost = intBitsToFloat(field(5));
    light = intBitsToFloat(field(6).xyz);
    image = field(7);
    looks = field(8);
}
