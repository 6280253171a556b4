layout(location = 0) in vec4 position;
layout(location = 1) in vec3 look; // Texture coordinates, and light in levels.
layout(location = 2) in int lodOfCorner;

out vec3 varied;
flat out int lod;

void main() {
    gl_Position = position;
    varied = look;
    lod = lodOfCorner;
}
