#include "app/screens/editor/music_tools.h"

#include "app/screens/editor/edit_forms.h"
#include "app/widgets/pattern_art.h"
#include "base/text.h"

namespace koolkey {

double MusicTools::rating() const {
    constexpr double kFirstRating = 6;
    constexpr int kFewestNotes = 50;
    const Review& review = desk_.review();
    const double own =
        review.chart && review.chart->noteCount() >= kFewestNotes ? review.patterns.rating : kFirstRating;
    return std::clamp<double>(rating_.value_or(std::round(2 * own) / 2), Recipe::kLeastRating,
                              Recipe::kMostRating);
}

std::string MusicTools::fillText() const {
    return request_.lean
               ? tr("editor.fill.rating_pattern", ratingText(rating()), patternLabel(*request_.lean))
               : tr("editor.fill.rating_any", ratingText(rating()));
}

void MusicTools::fill() {
    constexpr int kBars = 8;
    EditSession& session = desk_.session;
    const std::shared_ptr<const Hearing> hearing = desk_.requireHearing();
    if (!hearing) return;
    if (!session.span()) {
        double end = session.cursor();
        for (int bar = 0; bar < kBars; ++bar) end = session.grid().step(end, 1, kBarSnap);
        session.selectBetween(session.cursor(), end);
    }
    rating_ = request_.rating = rating();
    request_.take = request_.span == *session.span() ? request_.take % Recipe::kLastTake + 1 : 1;
    request_.span = *session.span();
    working_.replace([hearing, request = request_,
                      notes = session.notes()](Job&) { return filledNotes(notes, *hearing, request); },
                     [this, state = session.document().state()](const EditNotes& notes) {
                         if (desk_.session.document().state() != state) return;
                         if (notes.empty()) return desk_.shell.notices.tell(tr("editor.fill.silent"));
                         desk_.session.replaceAndSelect(desk_.session.notesIn(request_.span), notes,
                                                        request_.span);
                         desk_.shell.notices.tell(tr("editor.fill.done", notes.size(), request_.take));
                     });
}

void MusicTools::showFillForm() {
    const auto stepPattern = [this](int direction) {
        const std::size_t now = request_.lean ? patternIndex(*request_.lean) : kPatternCount;
        const std::size_t next = (now + kPatternCount + 1 + direction) % (kPatternCount + 1);
        request_.lean = next < kPatternCount ? std::optional(kPatterns[next]) : std::nullopt;
    };
    // The rows are made anew, since the help explains the chosen pattern.
    const auto rows = [this, stepPattern]() -> std::vector<Row> {
        return {
            {.label = tr("editor.fill.rating"),
             .help = tr("editor.fill.rating_help"),
             .value = [this] { return ratingText(rating()); },
             .step = [this](int direction) { rating_ = rating() + direction / 2.0; },
             .activate = [this] { fill(); }},
            {.label = tr("editor.fill.pattern"),
             .help = request_.lean ? patternMeaning(*request_.lean) : tr("editor.fill.any_help"),
             .value = [this] { return request_.lean ? patternLabel(*request_.lean) : tr("editor.fill.any"); },
             .step = stepPattern,
             .activate = [this] { fill(); }},
            switchRow(tr("editor.fill.no_holds"), "", request_.noHolds),
            buttonRow(tr("editor.fill.now"), tr("editor.fill.now_help"), [this] { fill(); })};
    };
    const auto own = std::make_shared<Form*>();
    const auto form = std::make_shared<Form>([own, rows] { (*own)->setRows(rows()); });
    *own = form.get();
    form->setRows(rows());
    showEditForm(desk_, tr("editor.fill.options"), form);
}

std::shared_ptr<const Hearing> MusicTools::requireSelection() {
    if (desk_.session.span()) return desk_.requireHearing();
    desk_.shell.notices.tell(tr("editor.select_first"));
    return nullptr;
}

void MusicTools::changeDifficulty(int direction) {
    const std::shared_ptr<const Hearing> hearing = requireSelection();
    if (!hearing) return;
    desk_.shell.notices.tell(direction < 0 ? tr("editor.easier.done", makeEasier(desk_.session, *hearing))
                                           : tr("editor.harder.done", makeHarder(desk_.session, *hearing)));
}

void MusicTools::snapToSound() {
    if (const std::shared_ptr<const Hearing> hearing = requireSelection())
        desk_.shell.notices.tell(tr("editor.to_sound.done", snapToSounds(desk_.session, *hearing)));
}

void MusicTools::offerRepeats() {
    const std::shared_ptr<const Hearing> hearing = requireSelection();
    if (!hearing) return;
    const TimeSpan span = *desk_.session.span();
    const auto copy = [this, span](const std::vector<MusicRepeat>& repeats) {
        desk_.session.select(span);
        copyToRepeats(desk_.session, repeats);
        desk_.shell.notices.tell(tr("editor.repeats.done", repeats.size()));
    };
    working_.replace(
        [hearing, span](Job&) { return repeatsOf(*hearing->features, hearing->analysis, span); },
        [this, span, copy](const std::vector<MusicRepeat>& repeats) {
            if (repeats.empty()) return desk_.shell.notices.tell(tr("editor.repeats.none"));
            Popup::Content list{.title = tr("editor.repeats"), .note = tr("editor.repeats.note")};
            if (repeats.size() > 1)
                list.items.push_back({tr("editor.repeats.all", repeats.size()), [=] { copy(repeats); }});
            for (const MusicRepeat& repeat : repeats) {
                const double time = span.from + kOnGridMs + repeat.shiftMs;
                list.items.push_back(
                    {tr("editor.repeats.at", desk_.session.grid().barAt(time), formatMinutes(time)),
                     [=] { copy({repeat}); }, tr("editor.repeats.alike", roundToInt(100 * repeat.likeness))});
            }
            desk_.show(std::move(list));
        });
}

}  // namespace koolkey
