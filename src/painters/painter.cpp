#include "painters/painter.h"

namespace terrella {

std::unique_ptr<Painter> painter_of(const Sitter& sitter) {
    return std::visit(
        [&]<class Form>(const Form& form) -> std::unique_ptr<Painter> {
            if constexpr (std::is_same_v<Form, Weathered>) {
                return nullptr;
            } else {
                return painter_of(form, sitter);
            }
        },
        sitter.body.subtype_row().form);
}

}  // namespace terrella
