#include "sync/map_sync.h"

#include "base/text.h"

namespace koolkey {

std::string MapSync::text() const {
    const std::string lag = formatSigned(lagMs, 0);
    switch (reason) {
        case Reason::OwnOffset: return tr("sync.own", formatSigned(ownOffsetMs, 0));
        case Reason::Measured: return tr("sync.measured", lag);
        case Reason::Unsure: return tr("sync.unsure", lag);
        case Reason::NotMeasuredYet: return tr("sync.unmeasured", lag);
        default: return tr("sync.off");
    }
}

MapSync chooseSync(bool enabled, std::optional<int> ownOffset, const std::optional<Lag>& measured,
                   const ChartFormat& format) {
    if (ownOffset) return {MapSync::Reason::OwnOffset, 0, *ownOffset};
    if (!enabled) return {};
    if (measured && *measured) return {MapSync::Reason::Measured, **measured};
    return {measured ? MapSync::Reason::Unsure : MapSync::Reason::NotMeasuredYet, format.usualLagMs};
}

}  // namespace koolkey
