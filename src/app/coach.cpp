#include "app/coach.h"

#include "base/date.h"
#include "coach/ladder.h"

namespace koolkey {

Suggestions CoachSnapshot::suggestions() const {
    return report ? suggestMaps(*report, *songs, context) : Suggestions();
}

std::optional<Suggestion> CoachSnapshot::step(Purpose purpose, double rating) const {
    return report ? suggestStep(*report, *songs, context, purpose, rating) : std::nullopt;
}

std::optional<Course> CoachSnapshot::courseOf(std::size_t rank) const {
    return courseOfRank(rank, *songs, context.hidden, courses.keptMaps(rank), courses.passCount(rank));
}

void Coach::update() {
    if (reported_ == history_.plays() || reporting_.busy()) return;
    reported_ = history_.plays();
    reporting_.add(
        [plays = reported_](Job&) { return reportOn({plays->all().begin(), plays->all().end()}, dateNow()); },
        [this](CoachReport report) {
            if (report_)
                explainFalls(report_->skills, report_->plays.size(), report.skills, report.plays.size());
            report_ = std::make_shared<const CoachReport>(std::move(report));
        });
}

std::optional<double> Coach::levelFor(std::optional<Pattern> pattern) const {
    if (!report_) return std::nullopt;
    return pattern ? report_->skills.likely(*pattern) : report_->skills.level;
}

std::optional<double> Coach::expectedAccuracy(const MapInfo& map, Rate rate) const {
    if (!report_ || !report_->forecast || map.rating() <= 0) return std::nullopt;
    return report_->forecast->accuracyOn(map, rate);
}

CoachSnapshot Coach::snapshot() const {
    return {report_,
            library_.songs(),
            {dateNow(), collections_.current()->hidden, offers_, shuffles_},
            courseRecord()};
}

Course Coach::courseOf(std::string collection, std::span<const MapKey> maps, Rate rate) const {
    return courseOfCollection(std::move(collection), maps, rate, *library_.songs(),
                              collections_.current()->hidden);
}

}  // namespace koolkey
