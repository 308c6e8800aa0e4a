// Flags that several commands share.
#pragma once

#include "cli/flag_set.h"

namespace terrella {

inline constexpr std::size_t min_picture_size = 16;

void add_body_flags(Flags& flags, BodyOptions& options);
/// Those of a body, and the grid's size.
void add_simulation_flags(Flags& flags, BodyOptions& options);
/// SOURCE itself, and all that any kind of source takes.
void add_source_flags(Flags& flags, SourceCommand& command);
/// The same, without SOURCE.
void add_opening_flags(Flags& flags, SourceOptions& command);
void add_window_flags(Flags& flags, WindowFlags& window);
/// `--lat` and `--lon`, which are both required.
void add_place_flags(Flags& flags, LatLon& place);
void add_range_flag(Flags& flags, const std::string& name, std::optional<HeightRange>& range,
                    const std::string& help);
void add_month_flag(Flags& flags, int& month);

}  // namespace terrella
