// One quad over a command's bounds. See `Instance` in instance.rs.

layout(location = 0) in ivec3 place; // Top left, bottom right, number.
layout(location = 1) in ivec3 looks; // Address, step down and palette, style.

uniform vec2 screen;

flat out ivec3 address; // Of the screen's top left, and the steps across and down.
flat out ivec2 shadeRow;
flat out int style;

void main() {
    int x = (gl_VertexID & 1) == 0 ? place.x : place.y;
    int y = (gl_VertexID & 2) == 0 ? place.x : place.y;
    vec2 corner = vec2(x & 0xffff, y >> 16);
    // Row 0 of the texture is the top of the frame, so nothing is flipped until it is presented.
    gl_Position = vec4(corner / screen * 2.0 - 1.0, 1.0 - float(place.z + 1) / 2097152.0, 1.0);

    style = looks.z;
    address = ivec3(looks.x, (style >> 18 & 3) - 1, looks.y << 16 >> 16);
    int palette = looks.y >> 16 & 0xffff;
    shadeRow = ivec2(palette / TABLES_DOWN * 256, palette % TABLES_DOWN * 32 + (style & 31));
}
