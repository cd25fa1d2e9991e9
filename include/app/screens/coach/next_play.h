#pragma once

#include "app/coach.h"
#include "app/map_syncer.h"
#include "app/screen.h"
#include "app/selection.h"
#include "app/widgets/difficulty.h"

namespace koolkey {

// Turns a suggestion into its play, with the player's mods at its rate.
struct SuggestionLoader {
    // `then` is given null, after a warning, if the map has gone or was changed.
    void load(const Suggestion& suggestion, const std::function<void(std::unique_ptr<Screen>)>& then) const;

    Shell& shell;
    Coach& coach;
    SongLibrary& library;
    Selection& selection;
    JobQueue& queue;
};

// The suggestion that is due, as the results offer it.
class NextUp {
public:
    NextUp(const SuggestionLoader& loader, MapSyncer& syncer) : syncer_(syncer), loader_(loader) {}

    // Makes it a map that is easier, or for Push harder, than that rating.
    void stepFrom(double rating, Purpose purpose) { step_ = {purpose, rating}; }
    // Call it each frame.
    void update();
    // It is true once the coach has looked, and found nothing.
    bool hasNone() const { return report_ && !next_; }
    // Puts its play in the place of the screen on top, or says why there is none.
    void play();
    // Draws at the right of the line.
    void draw(Ui& ui, Box line, const Controls& controls) const;

private:
    bool isStale() const { return report_ != loader_.coach.report() && loader_.coach.hasEveryPlay(); }
    // Asks the coach as the latest job of the screen.
    void renew(bool thenPlay);
    void playChosen();

    MapSyncer& syncer_;
    SuggestionLoader loader_;
    std::optional<std::pair<Purpose, double>> step_;
    std::shared_ptr<const CoachReport> report_;
    std::optional<Suggestion> next_;
    Difficulty difficulty_;
};

}  // namespace koolkey
