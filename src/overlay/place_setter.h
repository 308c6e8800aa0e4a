#pragma once

#include <bitset>
#include <map>

#include "overlay/name.h"

namespace terrella {

/// Finds room for the symbols and names of settlements and markers, the most important first. A place whose
/// name has no room is left out, since a nameless dot says nothing.
class PlaceSetter {
public:
    /// The map's small labels make way for symbols, and `page.taken` learns of all that stays.
    PlaceSetter(const HumanLayer& layer, const SizeClasses& classes, Page& page);

    /// Of the places on the map.
    [[nodiscard]] std::bitset<symbol_count> symbols() const;
    [[nodiscard]] std::size_t count() const { return pins_.size(); }
    /// The symbols that are yet to be set.
    [[nodiscard]] const BoxIndex& waiting() const { return waiting_; }

    /// Goes on down to those of this size.
    void set_down_to(Symbol size);
    /// Returns how many there was room for.
    std::size_t print();

private:
    struct Pin {
        const Place* place;
        Symbol symbol;
        /// Sets its type and its importance.
        Symbol size;
        Box box;
        /// On one line and, if it has several words, on two. They are measured when its turn comes.
        std::vector<Name> names = {};
        /// Of its symbol in `page_.taken`.
        std::size_t number = 0;
    };

    struct Seat {
        std::size_t pin, name;
        Spot middle;
        double cost;
    };

    void add_pin(const Place& place, Symbol symbol, Symbol size);
    void set(std::size_t index);
    [[nodiscard]] bool is_crowded(Box symbol) const;
    /// Best first, whether or not they are free.
    [[nodiscard]] std::vector<Seat> seats_of(std::size_t index) const;
    [[nodiscard]] double cost_of(Box name, std::size_t index) const;
    [[nodiscard]] Box name_box(const Seat& seat) const;
    /// The numbers in `page_.taken` of what is in the way.
    [[nodiscard]] std::vector<std::size_t> rivals_of(const Seat& seat) const;
    bool take_free(std::span<const Seat> seats);
    /// Returns its number.
    std::size_t take(const Seat& seat);
    Seat vacate(std::size_t number);
    /// Moves the one name that is in the way, if that has somewhere else to go.
    bool seat_by_moving(const std::optional<Seat>& seat, std::size_t rival);

    Page& page_;
    std::vector<Pin> pins_;
    BoxIndex waiting_;
    /// Set or waiting.
    BoxIndex symbols_;
    /// By their numbers in `page_.taken`.
    std::map<std::size_t, Seat> seats_;
    std::vector<std::size_t> shown_;
    std::size_t next_ = 0;
};

}  // namespace terrella
