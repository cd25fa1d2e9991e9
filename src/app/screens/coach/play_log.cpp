#include "app/screens/coach/play_log.h"

#include <ctime>
#include <numeric>

#include "app/screens/coach/coach_art.h"
#include "app/widgets/dates.h"
#include "app/widgets/grades.h"
#include "app/widgets/pattern_art.h"
#include "app/widgets/score_rows.h"
#include "base/date.h"
#include "base/text.h"

namespace koolkey {
namespace {

constexpr double kLogLineHeight = 38;
constexpr double kBestLineHeight = 48;
constexpr Style kLogSmallStyle{12, kMuted};

std::tm calendarTimeOf(std::int64_t ms) {
    return localTimeOf(ms).value_or(std::tm{.tm_mday = 1, .tm_year = 70});
}

// Through the calendar, since not every day has 24 hours.
std::int64_t localMidnightOf(std::int64_t ms) {
    std::tm local = calendarTimeOf(ms);
    local.tm_hour = local.tm_min = local.tm_sec = 0;
    local.tm_isdst = -1;
    return std::min(std::int64_t{std::mktime(&local)} * 1000, ms);
}

std::int64_t localToday() {
    return localMidnightOf(dateNow());
}

std::string dayName(std::int64_t ms) {
    const std::int64_t day = localMidnightOf(ms);
    if (day == localToday()) return tr("log.today");
    return day == localMidnightOf(localToday() - 1) ? tr("log.yesterday") : dayText(ms);
}

void drawLoggedGrade(Ui& ui, Box& row, const PlaySummary& play) {
    drawGradeLetter(ui, row.cutLeft(28, 6), play.score.grade(), play.failed, {18, kText, Weight::Display});
    ui.text(accuracyText(play.score.accuracy()), row.cutLeft(72), kStrongStyle);
}

// The title gives way, so that the difficulty and the mods are always seen.
void drawLoggedName(Ui& ui, Box box, const PlaySummary& play) {
    const std::string detail = subtitleOf(play.version, play.mods, "");
    if (play.fromOsu) box.cutLeft(tag(ui, box, tr("log.from_osu"), kOsuPink), 6);
    const double room = box.width - std::min(ui.textWidth(detail, kLogSmallStyle) + 10, box.width * 0.5);
    const std::string title = play.fromOsu && play.title.empty() ? tr("replay.removed_map") : play.title;
    box.cutLeft(ui.text(title, {box.x, box.y, room, box.height}, kNoteStyle.in(kText)), 8);
    ui.text(detail, box, kLogSmallStyle);
}

void drawLoggedPlay(Ui& ui, Box row, const Play& play) {
    ui.text(timeText(play.summary.playedAt), row.cutLeft(60), kLogSmallStyle);
    drawLoggedGrade(ui, row, play.summary);
    Box kind = row.cutRight(140, 8);
    if (play.version == 0) {
        drawFitted(ui, tr("log.no_map"), kind, kLogSmallStyle.atRight());
    } else {
        drawPatternPicture(ui, kind.cutLeft(28, 7).centered(28, 28), play.evidence.main);
        ui.text(ratingText(play.evidence.rating), kind.cutRight(32), kNoteStyle.in(kText).atRight());
        drawFitted(ui, patternTitle(play.evidence.main).translated(), kind,
                   kLogSmallStyle.in(patternColor(play.evidence.main)));
    }
    drawLoggedName(ui, row, play.summary);
}

void drawRecentBest(Ui& ui, Box row, const RecentBest& best) {
    const PlaySummary& play = best.play->summary;
    drawLoggedGrade(ui, row, play);
    row = row.centered(row.width, 38);
    drawLoggedName(ui, row.cutTop(20), play);
    row.cutRight(ui.text(dayName(play.playedAt), row, kLogSmallStyle.atRight()), 8);
    drawFitted(ui,
               best.hardest ? tr("log.hardest", ratingText(best.play->evidence.rating))
                            : tr("log.gain", formatFixed(*best.gain, 2)),
               row, kCaptionStyle.in(best.hardest ? kWarm : kAccent));
}

}  // namespace

PlayLog::PlayLog(std::shared_ptr<const CoachReport> report, std::function<void()> open)
    : report_(std::move(report)), open_(std::move(open)) {
    for (int index = 0; index < std::ssize(report_->plays); ++index) {
        const PlaySummary& play = playAt(index).summary;
        if (days_.empty() || play.playedAt < days_.back().start)
            days_.push_back({localMidnightOf(play.playedAt), index});
        Day& day = days_.back();
        ++day.plays;
        day.judged += play.score.judged();
        day.points += play.score.accuracy() * play.score.judged();
    }
}

int PlayLog::dayOf(int index) const {
    return static_cast<int>(std::ranges::upper_bound(days_, index, {}, &Day::first) - days_.begin()) - 1;
}

void PlayLog::move(int steps) {
    const auto count = static_cast<int>(inBests_ ? report_->bests.size() : report_->plays.size());
    int& chosen = (inBests_ ? bests_ : log_).chosen;
    chosen = std::max(std::min(chosen + steps, count - 1), 0);
}

void PlayLog::moveByDays(int steps) {
    if (days_.empty()) return;
    inBests_ = false;
    log_.chosen = days_[std::clamp(dayOf(log_.chosen) + steps, 0, static_cast<int>(days_.size()) - 1)].first;
}

const Play* PlayLog::chosen() const {
    if (days_.empty()) return nullptr;
    return inBests_ ? report_->bests[bests_.chosen].play.get() : &playAt(log_.chosen);
}

void PlayLog::follow(const PlayLog& earlier) {
    if (!earlier.report_->bests.empty()) {
        const std::uint64_t id = earlier.report_->bests[earlier.bests_.chosen].play->id;
        const auto best =
            std::ranges::find(report_->bests, id, [](const RecentBest& each) { return each.play->id; });
        if (best != report_->bests.end())
            bests_ = {static_cast<int>(best - report_->bests.begin()), earlier.bests_.firstShown};
    }
    chooseBests(earlier.inBests_);
    // Someone at the top is looking at whatever is latest.
    if (earlier.log_.chosen == 0) return;
    for (int index = 0; index < std::ssize(report_->plays); ++index) {
        if (playAt(index).id == earlier.playAt(earlier.log_.chosen).id)
            log_ = {index, earlier.log_.firstShown};
    }
}

void PlayLog::draw(Ui& ui, Box body) {
    drawLog(ui, card(ui, body.cutLeft(body.width * 0.58, 2 * kGap), tr("log.plays")));
    drawFitted(ui, tr("log.four_weeks"), body.cutTop(30, 4), kFigureStyle);
    drawActivity(ui, body.cutTop(124, 20));
    drawFitted(ui, tr("log.bests"), body.cutTop(30, 4), kFigureStyle);
    drawBests(ui, body);
}

Box PlayLog::drawRowFrame(Ui& ui, const Box& row, bool bests, int index) {
    const bool chosen = inBests_ == bests && (bests ? bests_ : log_).chosen == index;
    const bool hovered = ui.clickable(row, [this, bests, index, chosen] {
        if (chosen) return open_();
        inBests_ = bests;
        (bests ? bests_ : log_).chosen = index;
    });
    if (hovered || chosen) ui.panel(row.inset(0, 1), kRaised, 8);
    if (chosen) ui.outline(row.inset(0, 1), kAccent, 8);
    return row.inset(10, 0);
}

void PlayLog::drawLog(Ui& ui, Box box) {
    if (days_.empty()) {
        drawFitted(ui, tr("log.empty"), box, kNoteStyle.centered());
        return;
    }
    const auto headingLineOf = [this](const Day& day) {
        return day.first + static_cast<int>(&day - days_.data());
    };
    const int lines = static_cast<int>(report_->plays.size() + days_.size());
    const int shown = static_cast<int>(box.height / kLogLineHeight);
    const int chosenLine = log_.chosen + dayOf(log_.chosen) + 1;
    log_.firstShown = std::clamp(log_.firstShown, chosenLine - shown + 1, chosenLine - 1);
    scrollBar(ui, {box.right() + 8, box.y, 4, box.height}, log_.firstShown, shown, lines);
    box = box.inset(-4, 0);
    for (int line = log_.firstShown; line < std::min(log_.firstShown + shown, lines); ++line) {
        const Day& day = std::ranges::upper_bound(days_, line, {}, headingLineOf)[-1];
        Box row = box.cutTop(kLogLineHeight);
        if (const int index = day.first + line - headingLineOf(day) - 1; index >= day.first) {
            drawLoggedPlay(ui, drawRowFrame(ui, row, false, index), playAt(index));
            continue;
        }
        row = row.inset(10, 2);
        ui.fill(row.cutBottom(1), kLine);
        ui.text(dayName(playAt(day.first).summary.playedAt), row, kStrongStyle.in(kAccent));
        const double accuracy = day.judged > 0 ? day.points / static_cast<double>(day.judged) : 100;
        ui.text(tr("log.day", day.plays, accuracyText(accuracy)), row, kNoteStyle.atRight());
    }
}

void PlayLog::drawBests(Ui& ui, Box box) {
    const int count = static_cast<int>(report_->bests.size());
    if (count == 0) drawFitted(ui, tr("log.no_bests"), box, kNoteStyle.centered());
    const int shown = static_cast<int>(box.height / kBestLineHeight);
    bests_.firstShown = std::clamp(bests_.firstShown, bests_.chosen - shown + 1, bests_.chosen);
    scrollBar(ui, {box.right() + 8, box.y, 4, box.height}, bests_.firstShown, shown, count);
    box = box.inset(-4, 0);
    for (int index = bests_.firstShown; index < std::min(bests_.firstShown + shown, count); ++index)
        drawRecentBest(ui, drawRowFrame(ui, box.cutTop(kBestLineHeight), true, index), report_->bests[index]);
}

void PlayLog::drawActivity(Ui& ui, Box box) const {
    constexpr int kActivityDays = 28;
    std::array<int, kActivityDays> plays{};  // Today first.
    std::int64_t judged = 0;
    std::int64_t start = localToday();
    for (int& count : plays) {
        const auto day = std::ranges::lower_bound(days_, start, std::ranges::greater{}, &Day::start);
        if (day != days_.end() && day->start == start) {
            count = day->plays;
            judged += day->judged;
        }
        start = localMidnightOf(start - 1);
    }
    const Box tiles = box.cutTop(46, 8);
    statTile(ui, tiles.column(0, 3), tr("log.days_played"),
             std::to_string(kActivityDays - std::ranges::count(plays, 0)));
    statTile(ui, tiles.column(1, 3), tr("log.plays"),
             formatGrouped(std::accumulate(plays.begin(), plays.end(), 0)));
    statTile(ui, tiles.column(2, 3), tr("log.notes"), formatGrouped(judged));
    const double most = std::max(std::ranges::max(plays), 1);
    for (int ago = 0; ago < kActivityDays; ++ago) {
        Box column = box.column(kActivityDays - 1 - ago, kActivityDays, 4);
        const Color color = plays[ago] == 0 ? kLine : (ago == 0 ? kWarm : kAccent);
        ui.panel(column.cutBottom(std::max(box.height * plays[ago] / most, 4.0)), color, 2);
    }
}

}  // namespace koolkey
