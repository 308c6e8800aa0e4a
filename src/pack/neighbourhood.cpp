#include "pack/neighbourhood.h"

#include <cstring>

namespace terrella {
namespace {

template <class Value>
Value value_at(const std::uint8_t* bytes, int index) {
    Value value{};
    std::memcpy(&value, bytes + to_size(index) * sizeof value, sizeof value);
    return value;
}

}  // namespace

Neighbourhood::Neighbourhood(const StoredTiles& tiles, TileId centre)
    : centre_(centre), res_(to_int(tiles.layout().tile_res)), encoding_(tiles.layout().encoding) {
    tiles.note_read();
    const healpix::FaceCell cell = centre.cell();
    for (int place = 0; place < 9; ++place) {
        tiles_[to_size(place)] =
            tiles.find_on_face(centre.level, {cell.face, cell.x + place % 3 - 1, cell.y + place / 3 - 1});
    }
}

float Neighbourhood::sample(int column, int row) const {
    const auto step = [&](int index) { return index < 0 ? -1 : index >= res_ ? 1 : 0; };
    const std::uint8_t* tile = tiles_[to_size(4 + 3 * step(row) + step(column))];
    const int stride = tile != nullptr ? res_ : 1;
    const int index = (row - step(row) * stride) * res_ + column - step(column) * stride;
    if (tile == nullptr) tile = own_bytes();
    return encoding_ == Encoding::u16 ? to_float(value_at<std::uint16_t>(tile, index)) / 65535
                                      : value_at<float>(tile, index);
}

double Neighbourhood::between(double column, double row) const {
    const int left = to_int(column + 1) - 1;
    const int low = to_int(row + 1) - 1;
    const auto along = [&](int at) {
        return mix<double>(sample(left, at), sample(left + 1, at), column - left);
    };
    return mix(along(low), along(low + 1), row - low);
}

}  // namespace terrella
