#include "settlements/place_names.h"

#include <ranges>

#include "base/numbers.h"

namespace terrella {
namespace {

/// Each is a list of choices, and any start may be followed by any middles and any end.
struct Tongue {
    std::string_view starts, middles, ends;
    /// For a place on the sea, with * for its name.
    std::string_view ports;
};

constexpr std::array<Tongue, 6> tongues{{
    {"Ald,Ash,Bram,Cald,Carn,Dun,Elm,Farn,Glen,Hal,Hart,Kel,Lang,Mar,Nor,Oak,Pen,Red,Sel,Stan,Thorn,Wen,Whit,"
     "Wil",
     "en,ing,er,ow,is", "by,bury,combe,dale,field,gate,holt,ley,mere,stead,stow,ton,wick,worth",
     "Port *,* Haven,* Quay"},
    {"Alm,Aur,Bel,Cal,Cast,Cor,Dor,Est,Flor,Gal,Is,Lor,Luc,Mar,Mir,Mont,Nov,Or,Pal,Ros,Sal,Ser,Tal,Val,Ver",
     "av,ed,en,im,es,ar", "ada,ante,ara,ella,ena,enza,era,ia,ino,isa,ona,oria,osa,umbra", "Porto *,Cala *"},
    {"Ar,Birke,Dal,Eid,Fal,Gran,Hav,Hol,Jor,Kal,Lind,Lys,Myr,Nord,Ran,Rav,Sol,Stor,Sval,Tor,Ul,Var,Vin,Ys",
     "e,a,en,ar,ing", "berg,borg,by,dal,fors,heim,holm,lund,mark,nes,stad,voll", "* Havn,* Sund"},
    {"A,Ha,Hi,I,Ka,Ke,Ko,La,Ma,Mi,Mo,Na,No,O,Ra,Sa,Ta,Te,To,Wa,Ya", "hi,la,lo,ma,mi,na,ra,ri,ta,wa",
     "haro,kai,kea,lani,loa,mana,moa,nea,nui,rai,rena,roa,tani,vai", "* Bay,Port *"},
    {"Ak,Am,Ash,Bal,Dar,Far,Hal,Ish,Jal,Kar,Khor,Mar,Mer,Nah,Nish,Qar,Ram,Sam,Shir,Tal,Tash,Yar,Zan,Zar",
     "al,ar,iv,am,ez", "abad,ah,and,ara,esh,ikan,im,ira,istra,oun,ukan,un,ura", "Bandar *,Port *"},
    {"Aer,Bryn,Cael,Cer,Eil,El,Gwen,Ith,Lin,Lor,Mael,Mer,Nim,Or,Rhi,Syl,Tal,Tir,Vael,Yr", "al,an,ev,ir,ow",
     "ach,ais,edd,eth,ien,ion,is,ith,och,wen,wyn,ys", "Porth *,Aber *"},
}};

constexpr std::string_view outposts = "* Station,* Base,Camp *,* Station,* Depot,* Landing,* Works";

/// How many parts of a planet draw a tongue.
constexpr std::size_t homelands = 14;

std::string one_from(std::string_view choices, Key key) {
    auto parts = std::views::split(choices, ',');
    const auto part = *std::ranges::next(parts.begin(),
                                         key.below(static_cast<std::uint32_t>(std::ranges::distance(parts))));
    return {part.begin(), part.end()};
}

const Tongue& tongue_at(Vec3 direction, Key key) {
    const std::size_t nearest = std::ranges::max(
        std::views::iota(std::size_t{0}, homelands), {},
        [&](std::size_t homeland) { return dot(random_direction(key[homeland]).as<double>(), direction); });
    return tongues[nearest % tongues.size()];
}

/// "Lororia" and "Stannes" come out of the tables too.
bool stammers(const std::string& name) {
    for (std::size_t i = 1; i < name.size(); ++i) {
        if (name[i] == name[i - 1] && name[i] != 'l' && name[i] != 'd') return true;
        if (i + 2 < name.size() && name.compare(i - 1, 2, name, i + 1, 2) == 0) return true;
    }
    return false;
}

}  // namespace

std::string PlaceNames::next(Vec3 direction, Situation situation) {
    const Tongue& tongue = tongue_at(direction, key_["homelands"]);
    for (std::uint32_t attempt = 0;; ++attempt) {
        const Key key = key_[taken_.size()][attempt];
        std::string name = one_from(tongue.starts, key["start"]);
        // Longer names are never used up.
        const std::uint32_t middles = (key["length"].below(4) == 0 ? 1 : 0) + attempt / 24;
        for (std::uint32_t middle = 0; middle < middles; ++middle)
            name += one_from(tongue.middles, key[middle]);
        name += one_from(tongue.ends, key["end"]);
        if (stammers(name)) continue;

        std::string whole = "*";
        if (situation == Situation::outpost) whole = one_from(outposts, key["form"]);
        if (situation == Situation::harbour && key["is port"].below(3) == 0)
            whole = one_from(tongue.ports, key["form"]);
        whole.replace(whole.find('*'), 1, name);
        // There is to be no Vey beside a Port Vey.
        const auto holds_name = [&](const std::string& other) {
            return other.find(name) != std::string::npos;
        };
        if (std::ranges::any_of(taken_, holds_name)) continue;
        taken_.insert(whole);
        return whole;
    }
}

}  // namespace terrella
