#pragma once

#include <functional>
#include <map>
#include <vector>

#include "app/map_syncer.h"
#include "app/shell.h"
#include "app/widgets/density_graph.h"
#include "app/widgets/difficulty.h"
#include "plays/play_history.h"
#include "ui/controls.h"

namespace koolkey {

// The selected map's figures, patterns and scores, which song select shows on request. What the index lacks
// is read from the maps, on another thread.
class MapDetails {
public:
    MapDetails(Shell& shell, const PlayHistory& history, const MapSyncer& syncer)
        : shell_(shell), history_(history), syncer_(syncer), job_(shell.jobs, Priority::Interactive) {}

    void show(const SharedSet& set, MapKey map, Rate rate);

    // It is at the rate last shown. Stars are exact for the maps of that set once they have been read.
    Difficulty difficultyOf(const MapInfo& map) const;

    using OpenPlay = std::function<void(const SharedPlay&)>;
    struct Events {
        OpenPlay openPlay;
        std::function<void(Pattern)> patternClicked;
    };
    void draw(Ui& ui, Box frame, const SongSet& set, const MapInfo& map, const Events& events);

private:
    struct Reading {
        MapKey map;
        Rate rate;
        DensityGraph graph;
        std::map<MapKey, double> stars;
    };

    static Reading read(const SongSet& set, MapKey selected, Rate rate);
    void drawFacts(Ui& ui, Box box, const SongSet& set, const MapInfo& map) const;
    void drawPatterns(Ui& ui, Box box, const MapInfo& map, const Events& events) const;
    void drawScores(Ui& ui, Box box, const MapInfo& map, const OpenPlay& openPlay) const;

    Shell& shell_;
    const PlayHistory& history_;
    const MapSyncer& syncer_;
    MapKey map_;
    Rate rate_;
    JobQueue job_;
    Reading reading_;
};

}  // namespace koolkey
