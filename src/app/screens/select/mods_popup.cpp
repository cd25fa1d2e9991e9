#include "app/screens/select/mods_popup.h"

#include "app/screens/settings_rows.h"

namespace koolkey {
namespace {

Row rateRow(Rate& rate) {
    constexpr double kSpan = Rate::kFastest - Rate::kSlowest;
    return {.label = tr("mods.rate"),
            .help = tr("mods.rate_help"),
            .value = [&rate] { return rateLabel(rate); },
            .step = [&rate](int direction) { rate = rate.stepped(direction); },
            .sliderShare = [&rate] { return (rate.percent - Rate::kSlowest) / kSpan; },
            .slideTo =
                [&rate](double share) {
                    rate = Rate{Rate::kSlowest}.stepped(roundToInt(share * kSpan / Rate::kStep));
                }};
}

}  // namespace

Popup::Content modsPopup(Preferences& preferences, std::function<void()> onChange) {
    Mods& mods = preferences.mods();
    const auto form = std::make_shared<Form>(std::move(onChange));
    form->setRows({
        rateRow(mods.rate),
        switchRow(tr("mods.keep_pitch"), tr("mods.keep_pitch_help"), preferences.settings().keepPitch),
        switchRow(tr("mods.mirror"), tr("mods.mirror_help"), mods.mirror),
        switchRow(tr("mods.random"), tr("mods.random_help"), mods.random),
        switchRow(tr("mods.no_scroll_changes"), tr("mods.no_scroll_changes_help"), mods.noScrollChanges),
        switchRow(tr("mods.no_holds"), tr("mods.no_holds_help"), mods.noHolds),
        switchRow(tr("mods.no_mines"), tr("mods.no_mines_help"), mods.noMines),
        switchRow(tr("mods.life_gauge"), tr("mods.life_gauge_help"), mods.lifeGauge),
        switchRow(tr("mods.sudden_death"), tr("mods.sudden_death_help"), mods.suddenDeath),
        scrollSpeedRow(preferences.settings().scrollSpeed),
        buttonRow(tr("mods.reset"), tr("mods.reset_help"), [&mods] { mods = {}; }),
    });
    return {.title = tr("action.mods"), .form = form, .closedBy = Action::Mods};
}

}  // namespace koolkey
