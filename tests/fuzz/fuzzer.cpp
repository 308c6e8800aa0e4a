#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <iostream>

#include "targets.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
    using namespace terrella::test;
    static const FuzzTarget target = [] {
        const char* const name = std::getenv("TERRELLA_FUZZ_TARGET");
        const auto found = std::ranges::find(fuzz_targets(), name == nullptr ? "" : name, &FuzzTarget::name);
        if (found != fuzz_targets().end()) return *found;
        std::cerr << "TERRELLA_FUZZ_TARGET must name a folder of tests/fuzz/cases\n";
        std::_Exit(2);
    }();
    target.read({reinterpret_cast<const char*>(bytes), size});
    return 0;
}
