#include "app/coach.h"

namespace koolkey {

void Coach::update() {
    if (reported_ == history_.plays() || reporting_.busy()) return;
    reported_ = history_.plays();
    reporting_.add(
        [plays = reported_](Job&) { return reportOn({plays->all().begin(), plays->all().end()}, dateNow()); },
        [this](CoachReport report) { report_ = std::make_shared<const CoachReport>(std::move(report)); });
}

void Coach::noteBegun(MapKey map) {
    std::erase(begun_, map);
    begun_.push_back(map);
}

Advice Coach::advice() const {
    if (!report_) return {};
    return advise(*report_, *library_.songs(),
                  {dateNow(), collections_.current()->hidden, begun_, shuffles_});
}

}  // namespace koolkey
