#pragma once

#include "coat/lake_crust.h"
#include "portrait/look.h"
#include "portrait/subject.h"

namespace terrella {

/// The plates of the emission map, with their skin, and the pools that fountains keep open.
class LakeLook {
public:
    /// `subject` must outlive it.
    explicit LakeLook(const SiteSubject& subject);

    [[nodiscard]] Look at(const Glimpse& glimpse) const;

private:
    const SiteSubject& subject_;
    LakeCrust crust_;
    /// Linear: of dull crust and of silvery skin.
    Vec3f dull_, silvery_;
};

/// Opens a pool under a fountain, breaks the crust round it into rafts, and strews it with spatter.
void add_pool(const Glimpse& glimpse, const Fountain& fountain, Look& look);

}  // namespace terrella
