#include "image/srgb.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "image/srgb.cpp"
#include <hwy/foreach_target.h>

#include "image/color-inl.h"

HWY_BEFORE_NAMESPACE();
namespace terrella::HWY_NAMESPACE {

void encode_srgb_kernel(std::span<float> values) {
    for (std::size_t at = 0; at < values.size(); at += lanes)
        store(saturate(srgb_of(load(values, at))), values, at);
}

}  // namespace terrella::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace terrella {

HWY_EXPORT(encode_srgb_kernel);

void encode_srgb(std::span<float> values) {
    HWY_DYNAMIC_DISPATCH(encode_srgb_kernel)(values);
}

}  // namespace terrella
#endif
