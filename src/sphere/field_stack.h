#pragma once

#include <initializer_list>
#include <memory>
#include <span>
#include <vector>

#include "sphere/face_places.h"
#include "sphere/mesh.h"

namespace terrella {

/// Up to eight fields of one grid, interpolated together. Interpolation is bicubic in face
/// coordinates: it passes through the cells' values and is continuous across faces and poles.
class FieldStack {
public:
    static constexpr std::size_t max_fields = 8;

    FieldStack(int nside, std::initializer_list<const Field*> fields);

    /// Fills one output a field, in the order they were given; later fields may be left out.
    /// `directions` are unit vectors.
    void sample(const Points& directions, std::initializer_list<std::span<float>> outputs) const;
    void sample(const FacePlaces& places, std::initializer_list<std::span<float>> outputs) const;

    /// Every field.
    [[nodiscard]] std::vector<Field> sample(const Points& directions) const;

    /// Each face row by row, with a border copied from its neighbours, and a cell's fields side by
    /// side so that one vector operation weighs them all.
    struct Storage {
        static constexpr int border = 2;

        int nside = 0;
        std::size_t channels = 0;
        std::shared_ptr<float> values;

        [[nodiscard]] int side() const { return nside + 2 * border; }
    };

private:
    Storage storage_;
    std::size_t field_count_;
};

}  // namespace terrella
