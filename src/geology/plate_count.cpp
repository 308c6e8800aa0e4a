#include "geology/plate_count.h"

#include <map>

namespace terrella {
namespace {

constexpr std::size_t sample_count = 2000;

std::size_t plate_count(const Plates& world) {
    return std::ranges::max(world.plates, {}, &Plate::number).number + 1;
}

void wedge_in_a_plate(Plates& world, Key key) {
    Vec3f site;
    float farthest = -HUGE_VALF;
    for (std::size_t i = 0; i < sample_count; ++i) {
        const Vec3f place = spiral_direction(i, sample_count);
        const float distance = world.mosaic.distance(world.mosaic.piece_at(place), place);
        if (distance > farthest) site = place;
        farthest = std::max(farthest, distance);
    }
    Plate plate = world.plates[world.mosaic.piece_at(site)];
    plate.spin = plate.spin * 0.5F + random_direction(key) * 0.7F;
    plate.number = static_cast<std::uint32_t>(plate_count(world));
    world.plates.push_back(plate);
    world.mosaic.add_piece(site);
}

/// Long, quiet borders go first, and those of large plates before those of small, so that a few plates grow
/// great and the least stay as they are. Earth's greatest covers a fifth of it.
void weld_two(Plates& world, const std::vector<Mosaic::Claims>& samples) {
    constexpr float near_border_rad = 0.06F;
    constexpr float greatest_share = 0.22F;
    struct Border {
        float length = 0, speed_sum = 0;
    };
    std::vector<float> shares(plate_count(world));
    std::map<std::pair<std::uint32_t, std::uint32_t>, Border> borders;
    for (std::size_t i = 0; i < samples.size(); ++i) {
        const auto& [list, claim_count] = samples[i];
        const std::uint32_t own = world.plates[list[0].piece].number;
        shares[own] += 1.0F / sample_count;
        if (claim_count < 2 || list[1].gap_rad > near_border_rad) continue;
        const std::uint32_t next = world.plates[list[1].piece].number;
        if (next == own) continue;
        Border& border = borders[std::minmax(own, next)];
        border.length += 1;
        border.speed_sum +=
            std::abs(dot(spiral_direction(i, sample_count), world.closing_of(list[0].piece, list[1].piece)));
    }

    const auto appeal = [&](const auto& entry) {
        const auto& [pair, border] = entry;
        const float first = shares[pair.first], second = shares[pair.second];
        return border.length * std::exp(-4 * border.speed_sum / border.length) * first * second *
               std::exp(-100 * std::clamp(first + second - greatest_share, 0.0F, 0.3F));
    };
    // A piece that its neighbours have swallowed has no border, and would count without showing.
    const auto unseen = static_cast<std::uint32_t>(std::ranges::find(shares, 0.0F) - shares.begin());
    const auto [host, guest] =
        unseen < shares.size() || borders.empty()
            ? std::pair(0U,
                        std::clamp<std::uint32_t>(unseen, 1, static_cast<std::uint32_t>(shares.size() - 1)))
            : std::ranges::max_element(borders, {}, appeal)->first;
    for (Plate& plate : world.plates) {
        if (plate.number == guest) plate.number = host;
        if (plate.number > guest) --plate.number;
    }
}

void weld_down_to(std::size_t count, Plates& world) {
    Points places(sample_count);
    for (std::size_t i = 0; i < sample_count; ++i) places.set(i, spiral_direction(i, sample_count));
    const std::vector<Mosaic::Claims> samples = world.mosaic.claims(places);
    while (plate_count(world) > count) weld_two(world, samples);
}

}  // namespace

Plates with_dead_borders(Plates pieces) {
    weld_down_to(pieces.plates.size() - Plates::dead_borders, pieces);
    for (Plate& piece : pieces.plates) piece.drawn_number = piece.number;
    return pieces;
}

Plates with_plate_count(Plates world, std::size_t count, Key key) {
    while (plate_count(world) < count) wedge_in_a_plate(world, key[world.plates.size()]);
    weld_down_to(count, world);
    return world;
}

}  // namespace terrella
