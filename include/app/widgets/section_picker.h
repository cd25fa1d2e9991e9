#pragma once

#include <vector>

#include "app/widgets/density_graph.h"
#include "play/pattern_sections.h"

namespace koolkey {

// Picks a section of a map on its density graph, or a pattern and with it all its sections. Times are map
// time.
class SectionPicker {
public:
    SectionPicker(const Chart& map, TimeSpan section);

    TimeSpan section() const { return section_; }
    // Returns the end of the section that was moved last.
    Millis cursor() const { return atEnd_ ? section_.to : section_.from; }
    // Both move by whole seconds. Moving the start takes the end along.
    void moveStart(int seconds);
    void moveEnd(int seconds);

    // It stays picked until an end is moved.
    std::optional<Pattern> pattern() const { return pattern_; }
    // Goes through the map's patterns and none, each at its hardest section.
    void movePattern(int direction);
    // Goes round the sections of the picked pattern, if there is one.
    void moveSection(int direction);
    // Returns "Jack, section 2 of 5", or else "0:10 to 0:25".
    std::string sectionText() const;

    void draw(Ui& ui, Box box, Rate rate = {}, std::optional<Millis> playhead = std::nullopt);
    // Draws the map's patterns, each with its picture and meaning.
    void drawPatternList(Ui& ui, Box box);

private:
    void pick(std::optional<Pattern> pattern);
    void drag(double share, bool starting);
    void keepInSong();
    double shareOf(Millis time) const;

    TimeSpan song_;
    ChartPatterns patterns_;
    std::vector<Pattern> listed_;  // The most common comes first.
    DensityGraph graph_;
    std::optional<Pattern> pattern_;
    PatternSections ofPattern_;
    std::size_t sectionOfPattern_ = 0;
    TimeSpan section_;
    bool atEnd_ = false;
    Millis anchor_ = 0;  // This is the end that a drag leaves alone.
};

}  // namespace koolkey
