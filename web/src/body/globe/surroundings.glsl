// Lays air, clouds, soft sunlight and rings over the drawn ground. Lengths are in the body's radii, in a space that is
// stretched to make the body a sphere. CesiumJS's own air is Earth's, and far slower.
uniform sampler2D colorTexture;
uniform sampler2D depthTexture;
uniform sampler2D u_ringColors;
// By longitude and latitude: the clouds in red, and the ground's roughness in green.
uniform sampler2D u_orbitPicture;
// How strongly they show.
uniform float u_weather;
uniform vec3 u_cloudColor;
uniform vec3 u_eye;
// The eye's height, which u_eye is too coarse to give near the ground.
uniform float u_height;
uniform vec3 u_forward;
// These reach the edges of the screen.
uniform vec3 u_right;
uniform vec3 u_up;
uniform float u_radiusM;
// No ground is lower than this.
uniform float u_floor;
uniform vec3 u_sun;
// 1 where the whole body is in sight, and 0 near the ground.
uniform float u_orbit;
// 0 for a layer whose colours must match its legend.
uniform float u_natural;
uniform vec3 u_airColor;
// 0 where there is no air.
uniform float u_scaleHeight;
// Inner and outer radius, both 0 where there are none.
uniform vec2 u_rings;
in vec2 v_textureCoordinates;

const vec3 space = vec3(11.0, 15.0, 22.0) / 255.0;
const vec3 unloaded = vec3(27.0, 32.0, 41.0) / 255.0;

// The air from a height out to space, along a ray that climbs at `sine`, in vertical columns from the datum. The
// fraction approximates Chapman's function (Schüler 2012).
float airBeyond(float height, float sine) {
    float level = sqrt(1.5708 / u_scaleHeight);
    return exp(-max(height, -u_scaleHeight) / u_scaleHeight) * level / ((level - 1.0) * abs(sine) + 1.0);
}

// The air between the eye and a point `reach` along the ray, or space if that is negative.
float airAlong(vec3 ray, float reach) {
    float rise = dot(u_eye, ray);
    float above = u_height * (2.0 + u_height);
    float fromEye = airBeyond(u_height, rise / (1.0 + u_height));
    float lowest = above - rise * rise;
    float whole = rise > 0.0 ? fromEye : 2.0 * airBeyond(lowest / (1.0 + sqrt(max(1.0 + lowest, 0.0))), 0.0) - fromEye;
    if (reach < 0.0) return whole;
    float end = above + reach * (2.0 * rise + reach);
    float radius = sqrt(1.0 + end);
    float fromEnd = airBeyond(end / (1.0 + radius), (rise + reach) / radius);
    return max(rise + reach < 0.0 ? fromEnd - fromEye : whole - fromEnd, 0.0);
}

vec4 ringAt(vec3 point, float blur) {
    float across = (length(point.xy) - u_rings.x) / (u_rings.y - u_rings.x);
    vec4 sum = vec4(0.0);
    for (float tap = -0.4; tap < 0.5; tap += 0.2) {
        float at = across + tap * blur;
        vec4 ring = textureLod(u_ringColors, vec2(at, 0.5), 0.0);
        if (at > 0.0 && at < 1.0) sum += 0.2 * vec4(ring.rgb * ring.a, ring.a);
    }
    return sum;
}

vec2 fromOrbit(vec3 normal) {
    vec2 place = vec2(atan(normal.y, normal.x) / czm_twoPi, asin(clamp(normal.z, -1.0, 1.0)) / czm_pi) + 0.5;
    return textureLod(u_orbitPicture, place, 0.0).rg;
}

// The sun's glint on open water, then the clouds' shadows, then the clouds.
vec3 underWeather(vec3 ground, vec3 normal, vec3 ray) {
    vec2 here = fromOrbit(normal);
    float facing = max(dot(normal, normalize(u_sun - ray)), 0.05);
    float lobe = 1.0 / (1.0 + 70.0 * (1.0 / (facing * facing) - 1.0));
    vec3 color = ground + vec3(0.5, 0.48, 0.4) * lobe * sqrt(lobe) * (1.0 - smoothstep(0.15, 0.4, here.g));
    float sunward = fromOrbit(normalize(normal + 0.006 * u_sun)).r;
    color *= 1.0 - 0.4 * sunward;
    vec3 cloud = u_cloudColor * (0.8 + 0.15 * here.r + 0.25 * (here.r - sunward));
    return mix(ground, mix(color, cloud, here.r * (0.45 + 0.55 * here.r)), u_weather);
}

void main() {
    vec2 screen = 2.0 * v_textureCoordinates - 1.0;
    vec3 through = u_forward + screen.x * u_right + screen.y * u_up;
    vec3 ray = normalize(through);
    float nearest = max(-dot(u_eye, ray), 0.0);

    // CesiumJS rounds each tile's vertices, and skirts that are seen end on cannot hide the cracks that this leaves.
    bool meetsGround = length(u_eye + ray * nearest) < 1.0 + u_floor;
    vec2 texel = v_textureCoordinates;
    if (meetsGround && texture(colorTexture, texel).a == 0.0) texel += vec2(2.0, 1.0) / czm_viewport.zw;

    // Where edges are smoothed, a pixel may be part ground and still have the depth of space.
    vec4 drawn = texture(colorTexture, texel);
    float depth = texture(depthTexture, texel).r;
    float depthM = exp2(depth * czm_log2FarDepthFromNearPlusOne) - 1.0 + czm_currentFrustum.x;
    float reach = depth < 1.0 ? depthM / u_radiusM * length(through) : nearest;
    vec3 normal = normalize(u_eye + ray * reach);

    float lit = smoothstep(-0.3, 0.75, dot(normal, u_sun));
    float light = mix(1.0, mix(0.1, 1.06, lit), u_orbit * mix(0.3, 1.0, u_natural));
    float ringBlur = 0.0;
    float ringReach = -u_eye.z / ray.z;
    vec3 inRing = u_eye + ray * ringReach;
    if (u_rings.y > 0.0) {
        ringBlur = min(fwidth(length(inRing.xy)) / (u_rings.y - u_rings.x), 1.0);
        float toRing = -normal.z / u_sun.z;
        if (toRing > 0.0) light *= 1.0 - 0.6 * u_orbit * ringAt(normal + u_sun * toRing, 0.012).a;
    }

    vec3 ground = drawn.rgb / max(drawn.a, 1e-3);
    // Among dark woods an eye opens wider than it does to a whole planet.
    ground = pow(ground, vec3(1.0 - 0.15 * u_natural * (1.0 - u_orbit)));
    if (u_weather > 0.0 && drawn.a > 0.0) ground = underWeather(ground, normal, ray);
    vec3 sky = space;
    if (u_scaleHeight > 0.0) {
        vec3 tint = u_airColor / max(u_airColor.r, max(u_airColor.g, u_airColor.b));
        vec3 horizon = mix(tint, vec3(1.0), 0.55) * 0.93;
        float haze = airAlong(ray, reach) * mix(0.12, 0.075, u_orbit) * mix(0.25, 1.0, u_natural);
        ground = mix(ground, horizon, 1.0 - exp(-haze * tint * tint));
        float glow = airAlong(ray, -1.0);
        float skyLit = mix(1.0, mix(0.12, 1.0, smoothstep(-0.45, 0.5, dot(normalize(u_eye + ray * nearest), u_sun))), u_orbit);
        // From orbit the limb is paler than the sky overhead, or it would look like neon.
        vec3 thickness = mix(0.77 * pow(max(glow, 0.0), 0.6) * tint * tint * tint, 0.1 * glow * pow(tint, vec3(1.3)), u_orbit);
        sky = mix(space, horizon, skyLit * (1.0 - exp(-thickness)));
    }
    if (meetsGround) sky = unloaded;
    vec3 color = mix(sky, ground * light, drawn.a);

    if (u_rings.y > 0.0 && ringReach > 0.0) {
        vec4 ring = ringAt(inRing, ringBlur) * (ringReach < reach ? 1.0 : 1.0 - drawn.a);
        float behind = dot(inRing, u_sun);
        float shade = behind < 0.0 ? smoothstep(0.98, 1.02, length(inRing - u_sun * behind)) : 1.0;
        color = color * (1.0 - ring.a) + ring.rgb * mix(0.1, 1.0, shade);
    }
    out_FragColor = vec4(color, 1.0);
}
