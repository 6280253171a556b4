// Gives each pixel of a quad the colour that the reference rasterizer would. The program is compiled several times:
// LIT adds the light map and rectangles, RECORDS every other command, and BLENDED translucency.

uniform highp usampler2D light;
uniform highp isampler2D records;

flat in ivec3 address;
flat in ivec2 shadeRow;
flat in int style;

const int LIGHT_MAP = 32, SHAPE = 64, RECORD = 128;

#ifdef RECORDS
// These follow `Drawable` in the commands crate, function by function.

const int RECT = 0, SPRITE = 1, WARP = 2, CIRCLE = 3, LINE = 4;
const int FLIP_X = 1, FLIP_Y = 2, SOLID = 4, OUTLINE = 8, FROM_MAP = 16, CORNERS = 32, DITHER = 64, DEPTH_TEST = 128;
const int NOTHING = -1;

// A Record is six texels, followed by a polygon's edges:
//   0  kind, flags, colour and outline; origin; image address; image size
//   1  geometry 0 to 3
//   2  geometry 4 and 5; source top left; source bottom right
//   3  corner light
//   4  depth image address; its size; its origin; the command's depth
//   5  remap address, or 0
ivec4 recordAt(int at) {
    return texelFetch(records, ivec2(at & (1 << PAGE_BITS) - 1, at >> PAGE_BITS), 0);
}

ivec2 pair(int both) {
    return ivec2(both << 16 >> 16, both >> 16);
}

bool within(ivec2 point, ivec2 from, ivec2 to) {
    return all(greaterThanEqual(point, from)) && all(lessThan(point, to));
}

int imageAt(int start, ivec2 size, ivec2 point) {
    return within(point, ivec2(0), size) ? indexAt(start + point.y * size.x + point.x) : 0;
}

bool isHidden(ivec2 pixel) {
    ivec4 depths = recordAt(address.x + 4);
    ivec2 size = pair(depths.y), point = (pixel - pair(depths.z)) * ivec2(2, 1);
    return imageAt(depths.x, size, point) + 256 * imageAt(depths.x, size, point + ivec2(1, 0)) > depths.w;
}

int texel(ivec4 head, ivec2 point) {
    int flags = head.x >> 8;
    ivec2 size = pair(head.w);
    if ((flags & FLIP_X) != 0) point.x = size.x - 1 - point.x;
    if ((flags & FLIP_Y) != 0) point.y = size.y - 1 - point.y;
    int index = imageAt(head.z, size, point);
    if (index == 0) {
        if ((flags & OUTLINE) == 0) return NOTHING;
        int beside = imageAt(head.z, size, point - ivec2(1, 0)) | imageAt(head.z, size, point + ivec2(1, 0))
            | imageAt(head.z, size, point - ivec2(0, 1)) | imageAt(head.z, size, point + ivec2(0, 1));
        return beside != 0 ? head.x >> 24 & 255 : NOTHING;
    }
    // Without a remap this reads the start of the pages, which maps each index to itself.
    return (flags & SOLID) != 0 ? head.x >> 16 & 255 : indexAt(recordAt(address.x + 5).x + index);
}

bool covers(int kind, ivec4 geometry, ivec2 pixel, ivec2 local) {
    if (kind == RECT) return true;
    if (kind == CIRCLE) {
        ivec2 gap = 2 * local + 1 - geometry.xy;
        int squared = gap.x * gap.x + gap.y * gap.y;
        return squared >= geometry.z && squared < geometry.w;
    }
    if (kind == LINE) {
        int across = geometry.z + geometry.x * local.x + geometry.y * local.y;
        return across >= 0 && across < geometry.w;
    }
    bool isInside = false;
    for (int at = geometry.x; at < geometry.x + geometry.y; at++) {
        ivec4 edge = recordAt(at);
        bool crosses = pixel.y >= edge.x && pixel.y < edge.y && edge.z + edge.w * (pixel.y - edge.x) >> 16 <= pixel.x;
        isInside = isInside != crosses;
    }
    return isInside;
}

int cornerLevel(int flags, ivec2 pixel, ivec2 local) {
    ivec4 corners = recordAt(address.x + 3);
    int fine = corners.x + corners.y * local.x + corners.z * local.y + corners.w * local.x * local.y;
    return clamp((fine >> 21) + ((flags & DITHER) != 0 ? dither(pixel) : 4) >> 3, 0, 31);
}

// The index that a recorded command gives a pixel, or NOTHING. Corner light moves `row` to its level.
int recorded(ivec2 pixel, inout int row) {
    ivec4 head = recordAt(address.x), geometry = recordAt(address.x + 1);
    int kind = head.x & 255, flags = head.x >> 8;
    if ((flags & DEPTH_TEST) != 0 && isHidden(pixel)) return NOTHING;
    ivec2 local = pixel - pair(head.y);
    if (kind == WARP) {
        ivec4 rest = recordAt(address.x + 2);
        local = geometry.xy + geometry.zw * local.x + rest.xy * local.y >> 16;
        if (!within(local, pair(rest.z), pair(rest.w))) return NOTHING;
    }
    if ((flags & (CORNERS | FROM_MAP)) == CORNERS) row = row & ~31 | cornerLevel(flags, pixel, local);
    if (kind == SPRITE || kind == WARP) return texel(head, local);
    return covers(kind, geometry, pixel, local) ? head.x >> 16 & 255 : NOTHING;
}
#endif

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    int row = shadeRow.y, index;
#ifdef RECORDS
    if ((style & RECORD) != 0) {
        index = recorded(pixel, row);
        if (index == NOTHING) discard;
    } else
#endif
    {
        index = indexAt(address.x + address.y * pixel.x + address.z * pixel.y);
#ifdef LIT
        if (index == 0 && (style & SHAPE) == 0) discard;
#else
        if (index == 0) discard;
#endif
    }
#ifdef LIT
    if ((style & LIGHT_MAP) != 0) row = max(row & ~31, row - 31 + min(int(texelFetch(light, pixel, 0).r), 31));
#endif
    color = texelFetch(shades, ivec2(shadeRow.x + index, row), 0);

#ifdef BLENDED
    color = premultiplied(color, style);
#endif
}
