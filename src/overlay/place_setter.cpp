#include "overlay/place_setter.h"

namespace terrella {
namespace {

/// Where a name may stand: on which side of its symbol, and how far up or down, in halves of its size.
struct Stance {
    double right, down, cost;
};

/// Beside and above is easiest to read (Imhof 1975).
constexpr std::array<Stance, 12> stances{{{1, 0, 0},
                                          {1, -0.75, 0.1},
                                          {-1, 0, 0.3},
                                          {1, 0.75, 0.35},
                                          {-1, -0.75, 0.4},
                                          {-1, 0.75, 0.55},
                                          {0, -1, 0.6},
                                          {0, 1, 0.7},
                                          {0.6, -1, 0.75},
                                          {0.6, 1, 0.85},
                                          {-0.6, -1, 0.9},
                                          {-0.6, 1, 1}}};

/// No place is added where names hide more than this share of the map round it.
constexpr double most_cover = 0.27;

Spot middle_of(Box box) {
    return {box.left + box.width / 2, box.top + box.height / 2};
}

Spot spot_for(const Name& name, Box symbol, Stance stance) {
    const Spot middle = middle_of(symbol);
    const Box box = name.box_at({});
    const double across_px = std::abs(stance.right) == 1 ? (symbol.width + box.width) / 2 + 1 : box.width / 2;
    const double down_px = std::abs(stance.down) == 1 ? (symbol.height + box.height) / 2 + 0.5
                                                      : box.height / 2 + symbol.height / 6;
    return {middle.x + stance.right * across_px,
            middle.y + (stance.down == 0 ? -name.drop_px() : stance.down * down_px)};
}

}  // namespace

PlaceSetter::PlaceSetter(const HumanLayer& layer, const SizeClasses& classes, Page& page)
    : page_(page), waiting_(page.plane, 64 * page.pen_px), symbols_(waiting_) {
    for (const Place& place : layer.settlements) {
        const Symbol symbol = classes.symbol_of(place);
        add_pin(place, symbol, symbol == Symbol::capital ? symbol : classes.size_of(place));
    }
    for (const Place& place : layer.markers) add_pin(place, Symbol::marker, Symbol::marker);
    // A marker was put there for a reason, so it goes before the lesser towns.
    std::ranges::stable_sort(pins_, {}, [](const Pin& pin) {
        return std::pair(pin.size == Symbol::marker ? to_double(Symbol::city) + 0.5 : to_double(pin.size),
                         -pin.place->population.value_or(0));
    });
    for (const Pin& pin : pins_) {
        waiting_.add(pin.box);
        symbols_.add(pin.box);
    }
    page.lettering.remove_labels([&](const Panel& label) { return !symbols_.within(box_of(label)).empty(); });
    for (const Panel& panel : page.lettering.pieces()) page.taken.add(box_of(panel));
}

void PlaceSetter::add_pin(const Place& place, Symbol symbol, Symbol size) {
    const std::optional<Spot> spot = spot_on(page_.plane, place.at);
    if (!spot) return;
    const double side_px = std::ceil(2 * (radius_of(symbol) + 1.3) * page_.pen_px);
    Box box = box_round(*spot, side_px, side_px);
    // One on the picture's very edge is drawn in, to show whole.
    box.left = std::max(std::min(box.left, to_double(page_.plane.width()) - side_px), 0.0);
    box.top = std::max(std::min(box.top, to_double(page_.plane.height()) - side_px), 0.0);
    pins_.push_back({&place, symbol, size, box});
}

std::bitset<symbol_count> PlaceSetter::symbols() const {
    std::bitset<symbol_count> seen;
    for (const Pin& pin : pins_) seen[to_size(pin.symbol)] = true;
    return seen;
}

void PlaceSetter::set_down_to(Symbol size) {
    while (next_ < pins_.size() && pins_[next_].size <= size) set(next_++);
}

std::size_t PlaceSetter::print() {
    for (const std::size_t index : shown_) {
        const Pin& pin = pins_[index];
        const double side = (pin.box.width - 0.01) / page_.pen_px;
        Canvas canvas(side, side, page_.pen_px);
        draw_symbol(canvas, pin.symbol, {side / 2, side / 2}, page_.inks, pin.place->color);
        page_.print(canvas, pin.box);
    }
    for (const auto& [number, seat] : seats_) pins_[seat.pin].names[seat.name].print(page_, seat.middle);
    return shown_.size();
}

void PlaceSetter::set(std::size_t index) {
    waiting_.remove(index);
    const std::vector<std::size_t> covering = page_.taken.within(pins_[index].box);
    const bool may_fit = covering.empty() || (covering.size() == 1 && seats_.contains(covering[0]));
    if (!may_fit || is_crowded(pins_[index].box)) return symbols_.remove(index);

    Pin& pin = pins_[index];
    for (const bool is_broken : {false, true}) {
        Name name(pin.place->name, name_style(pin.size, page_.inks), page_, is_broken);
        if (name.line_count() > pin.names.size()) pin.names.push_back(std::move(name));
    }
    pin.number = page_.taken.add(pin.box);
    const std::vector<Seat> seats = seats_of(index);
    const auto try_moving = [&](const Seat& seat) {
        std::vector<std::size_t> rivals = rivals_of(seat);
        for (const std::size_t rival : covering) {
            if (std::ranges::count(rivals, rival) == 0) rivals.push_back(rival);
        }
        return rivals.size() == 1 && seat_by_moving(seat, rivals[0]);
    };
    const bool has_room =
        pin.names.empty() ? covering.empty() || seat_by_moving({}, covering[0])
                          : (covering.empty() && take_free(seats)) || std::ranges::any_of(seats, try_moving);
    if (has_room) return shown_.push_back(index);
    page_.taken.remove(pin.number);
    symbols_.remove(index);
}

bool PlaceSetter::is_crowded(Box symbol) const {
    const Box near = grown(symbol, 110 * page_.pen_px);
    double area = 0;
    for (const std::size_t number : page_.taken.within(near)) {
        if (const auto seat = seats_.find(number); seat != seats_.end())
            area += shared_area(name_box(seat->second), near);
    }
    return area > most_cover * near.width * near.height;
}

std::vector<PlaceSetter::Seat> PlaceSetter::seats_of(std::size_t index) const {
    const Pin& pin = pins_[index];
    std::vector<Seat> seats;
    for (std::size_t name = 0; name < pin.names.size(); ++name) {
        for (const Stance stance : stances) {
            Seat seat{index, name, spot_for(pin.names[name], pin.box, stance),
                      stance.cost + 2.5 * to_double(name)};
            if (!is_on_map(page_.plane, name_box(seat))) continue;
            seat.cost += cost_of(name_box(seat), index);
            seats.push_back(seat);
        }
    }
    std::ranges::stable_sort(seats, {}, &Seat::cost);
    return seats;
}

double PlaceSetter::cost_of(Box name, std::size_t index) const {
    double cost = 20 * to_double(waiting_.within(grown(name, page_.pen_px)).size());
    // A name that is close to another symbol could be taken for its name, and takes the room that it needs.
    const Box near = grown(name, 10 * page_.pen_px);
    for (const std::size_t other : symbols_.within(near)) cost += other == index ? 0 : 1.5;
    cost += 0.5 * to_double(page_.taken.within(near).size());
    cost += std::min(0.3 * to_double(page_.lines.within(name).size()), 2.5);
    // Names go best on the sea, and worst across a coast.
    const double land = page_.land_share(name);
    return cost + 0.8 * land + 2 * land * (1 - land);
}

Box PlaceSetter::name_box(const Seat& seat) const {
    return pins_[seat.pin].names[seat.name].box_at(seat.middle);
}

std::vector<std::size_t> PlaceSetter::rivals_of(const Seat& seat) const {
    // Two names end to end would read as one, and a symbol at the far end would seem to be its own.
    Box room = name_box(seat);
    const double gap_px = std::round(7 * page_.pen_px);
    room.left -= gap_px;
    room.width += 2 * gap_px;
    std::vector<std::size_t> rivals = page_.taken.within(room);
    std::erase(rivals, pins_[seat.pin].number);
    return rivals;
}

bool PlaceSetter::take_free(std::span<const Seat> seats) {
    const auto free = std::ranges::find_if(seats, [&](const Seat& seat) { return rivals_of(seat).empty(); });
    if (free != seats.end()) take(*free);
    return free != seats.end();
}

std::size_t PlaceSetter::take(const Seat& seat) {
    return seats_.emplace(page_.taken.add(name_box(seat)), seat).first->first;
}

PlaceSetter::Seat PlaceSetter::vacate(std::size_t number) {
    page_.taken.remove(number);
    return seats_.extract(number).mapped();
}

bool PlaceSetter::seat_by_moving(const std::optional<Seat>& seat, std::size_t rival) {
    if (!seats_.contains(rival)) return false;
    const Seat old = vacate(rival);
    const std::optional<std::size_t> number = seat ? std::optional(take(*seat)) : std::nullopt;
    if (take_free(seats_of(old.pin))) return true;
    if (number) vacate(*number);
    page_.taken.put_back(rival, name_box(old));
    seats_.emplace(rival, old);
    return false;
}

}  // namespace terrella
